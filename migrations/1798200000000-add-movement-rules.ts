import type { MigrationInterface, QueryRunner } from "typeorm";

export class AddMovementRules1798200000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE boards
        ADD "wrap" text,
        ADD "links" bytea,
        ADD "agentSize" integer,
        ADD "agentRadius" double precision,
        ADD "turnCost" double precision,
        ADD "heading" text`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE boards DROP "wrap", DROP "links", DROP "agentSize", DROP "agentRadius", DROP "turnCost", DROP "heading"`);
  }
}
