import type { MigrationInterface, QueryRunner } from "typeorm";
import { copyGrants } from "./grants.js";

/** Older releases name the columns that they write, so their updates keep the labels and the expiry. */
export class AddLabels1798300400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE boards ADD "labels" text[], ADD "expiresAt" timestamptz(3)`);
    await runner.query(`ALTER TABLE boards ALTER "labels" SET STORAGE EXTERNAL`);
    await runner.query(`CREATE INDEX boards_to_expire ON boards ("expiresAt") WHERE "expiresAt" IS NOT NULL`);
    // src/store/access-paths.ts explains the blocks of ids. A PENDING row is written twice more, so it is left out.
    await runner.query(
      `CREATE INDEX boards_by_update ON boards ("owner", ("id" >> 13), "updatedAt") INCLUDE ("id") WHERE "state" <> 'PENDING'`,
    );

    // An inverted index. A GIN index could not give a label's boards in order, so a page would read all of them.
    await runner.query(`
      CREATE TABLE board_labels (
        "owner" text NOT NULL,
        "label" text COLLATE "C" NOT NULL,
        "boardId" bigint NOT NULL,
        PRIMARY KEY ("owner", "label", "boardId")
      )`);
    await runner.query(copyGrants("TABLE", "boards", "board_labels"));
    // The table beside `boards` is meant, whatever the caller's search_path is. The SET clause restores that on return.
    // With "label" = ANY in place of the loop, a plan made for a small table reads all of the owner's labels for each board.
    await runner.query(`
      CREATE FUNCTION boards_index_labels() RETURNS trigger LANGUAGE plpgsql SET search_path = pg_catalog AS $$
      BEGIN
        PERFORM set_config('search_path', quote_ident(TG_TABLE_SCHEMA), true);
        IF OLD."labels" IS NOT NULL THEN
          FOR i IN 1 .. cardinality(OLD."labels") LOOP
            DELETE FROM board_labels WHERE "owner" = OLD."owner" AND "label" = OLD."labels"[i] AND "boardId" = OLD."id";
          END LOOP;
        END IF;
        INSERT INTO board_labels SELECT NEW."owner", unnest(NEW."labels"), NEW."id" ON CONFLICT DO NOTHING;
        RETURN NULL;
      END $$`);
    for (const [name, event, condition] of [
      ["insert", "INSERT", `NEW."labels" IS NOT NULL`],
      [
        "update",
        `UPDATE OF "labels", "owner"`,
        `(OLD."labels", OLD."owner") IS DISTINCT FROM (NEW."labels", NEW."owner")`,
      ],
      ["delete", "DELETE", `OLD."labels" IS NOT NULL`],
    ]) {
      await runner.query(`
        CREATE TRIGGER boards_index_labels_on_${name} AFTER ${event} ON boards FOR EACH ROW
        WHEN (${condition}) EXECUTE FUNCTION boards_index_labels()`);
    }
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP FUNCTION boards_index_labels CASCADE`);
    await runner.query(`DROP TABLE board_labels`);
    await runner.query(`DROP INDEX boards_by_update`);
    await runner.query(`ALTER TABLE boards DROP "labels", DROP "expiresAt"`);
  }
}
