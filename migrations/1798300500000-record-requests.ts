import type { MigrationInterface, QueryRunner } from "typeorm";

/** Which batch made a board, and which request queued a board or a plan. */
export class RecordRequests1798300500000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE boards ADD "batchId" text, ADD "batchIndex" integer, ADD "queuedBy" text`);
    await runner.query(`ALTER TABLE plans ADD "queuedBy" text`);
    await runner.query(
      `CREATE UNIQUE INDEX boards_by_batch ON boards ("owner", "batchId", "batchIndex") WHERE "batchId" IS NOT NULL`,
    );
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE plans DROP "queuedBy"`);
    await runner.query(`ALTER TABLE boards DROP "batchId", DROP "batchIndex", DROP "queuedBy"`);
  }
}
