import type { MigrationInterface, QueryRunner } from "typeorm";

/** Release 0.2 solves a board wrongly if it has both a large agent and one-way squares. */
function isMisjudged(row: string): string {
  return `${row}."format" = 2 AND ${row}."agentSize" > 1 AND ${row}."legend"::text ~ '"(exits|entries)"'`;
}

/** Releases 0.1 and 0.2 may still be running. docs/reliability.md says what each can do with a newer board. */
export class GuardFormats1798300100000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // Since 0.3, an update sets pathboard.format for its own transaction. One that does not knows format 2 at most.
    await runner.query(`
      CREATE TRIGGER boards_refuse_older_release BEFORE UPDATE OF "version" ON boards FOR EACH ROW
      WHEN (OLD."format" > coalesce(nullif(current_setting('pathboard.format', true), '')::integer, 2))
      EXECUTE FUNCTION boards_refuse_old_update()`);

    await runner.query(`
      CREATE FUNCTION boards_raise_to_format_3() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN
        NEW."format" = 3;
        NEW."lane" = replace(NEW."lane", ':2', ':3');
        NEW."state" = 'PENDING';
        NEW."failure" = NULL;
        NEW."steps" = NULL;
        NEW."cost" = NULL;
        NEW."moves" = NULL;
        RETURN NEW;
      END $$`);
    await runner.query(`
      CREATE TRIGGER boards_raise_to_format_3 BEFORE INSERT OR UPDATE OF "version" ON boards FOR EACH ROW
      WHEN (${isMisjudged("NEW")}) EXECUTE FUNCTION boards_raise_to_format_3()`);
    // This fires that trigger. A new version also discards the result of a 0.2 worker that has claimed the board already.
    await runner.query(`
      UPDATE boards SET "version" = "version" + 1, "updatedAt" = now(), "attempts" = 0, "leasedUntil" = NULL
      WHERE ${isMisjudged("boards")}`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP FUNCTION boards_raise_to_format_3 CASCADE`);
    await runner.query(`DROP TRIGGER boards_refuse_older_release ON boards`);
  }
}
