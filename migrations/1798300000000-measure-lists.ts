import type { MigrationInterface, QueryRunner } from "typeorm";

/** Postgres knows the size of an uncompressed value without reading it, and each read of a board asks for these sizes. */
export class MeasureLists1798300000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      `ALTER TABLE boards ALTER "legend" SET STORAGE EXTERNAL, ALTER "customOffsets" SET STORAGE EXTERNAL`,
    );
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      `ALTER TABLE boards ALTER "legend" SET STORAGE EXTENDED, ALTER "customOffsets" SET STORAGE EXTENDED`,
    );
  }
}
