import type { MigrationInterface, QueryRunner } from "typeorm";

/** Release 0.1 may still be running. docs/reliability.md explains how `format` keeps it away from the new rules. */
export class AddMovementRules1798200000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE boards
        ADD "wrap" text,
        ADD "links" bytea,
        ADD "agentSize" integer,
        ADD "agentRadius" double precision,
        ADD "turnCost" double precision,
        ADD "heading" text,
        ADD "format" integer NOT NULL DEFAULT 1`);
    // Release 0.1 reports this class of error as UNAVAILABLE, so the client tries again and may reach a newer API.
    await runner.query(`
      CREATE FUNCTION boards_refuse_old_update() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN
        RAISE 'board % has movement rules, and only a newer Pathboard can update it', NEW.id
          USING ERRCODE = 'operator_intervention';
      END $$`);
    // An update by release 0.1 leaves the format as it is, and writes a lane without the format's suffix.
    await runner.query(`
      CREATE TRIGGER boards_refuse_old_update AFTER UPDATE OF "version" ON boards FOR EACH ROW
      WHEN (NEW."format" > 1 AND NEW."lane" NOT LIKE '%:%') EXECUTE FUNCTION boards_refuse_old_update()`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP FUNCTION boards_refuse_old_update CASCADE`);
    await runner.query(`
      ALTER TABLE boards
        DROP "wrap", DROP "links", DROP "agentSize", DROP "agentRadius", DROP "turnCost", DROP "heading", DROP "format"`);
  }
}
