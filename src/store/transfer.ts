import { In, type DataSource, type EntityManager } from "typeorm";
import { STORED_COLUMN_NAMES, type BatchColumns, type Request, type StoredBoard } from "./entity.js";
import { removeExpired } from "./expiry.js";
import { checkFormat } from "./format.js";
import { REQUEST_FIELDS, insertFromJson, toJsonColumns, toJsonRow } from "./insert.js";
import { totalSizeOf } from "./parts.js";
import { STORED_PLAN_FIELDS, type StoredPlan } from "./plans/entity.js";
import { TABLES, isLive, type JobTable, type TableName } from "./tables.js";

/** A row as it is exported: without the columns of the queue. */
export type MovedBoard = StoredBoard & Request & BatchColumns;
export type MovedPlan = StoredPlan & Request;

export type Page =
  | { readonly table: "boards"; readonly rows: readonly MovedBoard[] }
  | { readonly table: "plans"; readonly rows: readonly MovedPlan[] };

/** The last id that each table has assigned. */
export type LastIds = Record<TableName, string>;

const MOVED_FIELDS = {
  boards: [...STORED_COLUMN_NAMES, ...REQUEST_FIELDS],
  plans: [...STORED_PLAN_FIELDS, "requestId", "requestHash"],
};
const PAGE_ROWS = 1000;
const PAGE_BYTES = 16_000_000;

/** Passes every board and then every plan that has not expired to `take`, from one snapshot. */
export function readAllRows(source: DataSource, take: (page: Page) => Promise<void>): Promise<LastIds> {
  return source.transaction("REPEATABLE READ", async (manager) => {
    for (const table of Object.values(TABLES)) {
      for (let page = await readPage(manager, table, "0"); page.rows.length > 0;) {
        await take(page);
        page = await readPage(manager, table, page.rows[page.rows.length - 1].id);
      }
    }
    return { boards: await readLastId(manager, "boards"), plans: await readLastId(manager, "plans") };
  });
}

/** A page ends once it has enough bytes, so that a series of huge rows does not fill the memory. */
async function readPage(manager: EntityManager, table: JobTable, afterId: string): Promise<Page> {
  const { name, parts } = table;
  const sizes = await manager.query<{ id: string; format: number; bytes: number }[]>(
    `SELECT id, format, ${totalSizeOf(parts)} AS bytes FROM ${name}
     WHERE id > $1 AND ${isLive(table)} ORDER BY id LIMIT ${PAGE_ROWS}`,
    [afterId],
  );
  for (const row of sizes) checkFormat(row, table.noun);
  let total = 0;
  const ids = sizes.filter(({ bytes }) => (total += bytes) - bytes < PAGE_BYTES).map(({ id }) => id);
  const rows = await manager.getRepository<MovedBoard | MovedPlan>(name).find({
    select: Object.fromEntries(MOVED_FIELDS[name].map((field) => [field, true])),
    where: { id: In(ids) },
    order: { id: "ASC" },
  });
  return { table: name, rows } as Page;
}

async function readLastId(manager: EntityManager, table: TableName): Promise<string> {
  const [{ id }] = await manager.query<{ id: string }[]>(
    `SELECT CASE WHEN is_called THEN last_value ELSE 0 END AS id FROM ${table}_id_seq`,
  );
  return id;
}

const ADD = {
  boards: insertFromJson("boards", [...MOVED_FIELDS.boards, "format", "lane"]),
  plans: insertFromJson("plans", MOVED_FIELDS.plans),
};

/** Stores rows under their own ids, and returns the first whose id or request id is taken. */
export type AddRows = (page: Page) => Promise<MovedBoard | MovedPlan | undefined>;

/**
 * Commits all that `fill` adds, or nothing if it throws. `fill` returns the last ids that the exporting database assigned,
 * so that the id of a row that was deleted there is not used again here.
 */
export async function addAllRows(source: DataSource, fill: (add: AddRows) => Promise<LastIds>): Promise<void> {
  // They may have ids that the import needs.
  await removeExpired(source);
  await source.transaction(async (manager) => {
    // A running service would otherwise assign ids that the import needs.
    await manager.query("LOCK TABLE boards, plans IN SHARE ROW EXCLUSIVE MODE");
    const lastIdsThere = await fill(async ({ table, rows }) => {
      const json = table === "boards" ? rows.map((row) => toJsonRow(row)) : rows.map((row) => toJsonColumns(row));
      const text = `${ADD[table]} ON CONFLICT DO NOTHING RETURNING id`;
      const added = new Set((await manager.query<{ id: string }[]>(text, [JSON.stringify(json)])).map(({ id }) => id));
      return rows.find(({ id }) => !added.has(id));
    });
    for (const { name } of Object.values(TABLES)) {
      if (BigInt(lastIdsThere[name]) > BigInt(await readLastId(manager, name))) {
        await manager.query(`SELECT setval('${name}_id_seq', $1)`, [lastIdsThere[name]]);
      }
    }
    await manager.query("ANALYZE boards, plans, board_labels");
  });
}
