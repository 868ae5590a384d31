import type { MigrationInterface, QueryRunner } from "typeorm";

export class AddMapOnly1798300200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE boards ADD "mapOnly" boolean`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE boards DROP "mapOnly"`);
  }
}
