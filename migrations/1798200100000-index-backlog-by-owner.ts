import type { MigrationInterface, QueryRunner } from "typeorm";

/** Lets a worker serve the owners in turn. The index leaves out a lane's suffix, so each lane is one queue. */
export class IndexBacklogByOwner1798200100000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP INDEX boards_to_solve`);
    await runner.query(`
      CREATE INDEX boards_to_solve ON boards (split_part("lane", ':', 1) COLLATE "C", "owner" COLLATE "C", "updatedAt")
      WHERE "state" = 'PENDING'`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP INDEX boards_to_solve`);
    await runner.query(`CREATE INDEX boards_to_solve ON boards ("lane", "updatedAt") WHERE "state" = 'PENDING'`);
  }
}
