// Finds the rows that a request with a `requestId` has made.
import type { DataSource } from "typeorm";
import { prepare } from "./statement.js";
import { isLive, perTable, type JobTable } from "./tables.js";

export interface RequestedRow {
  readonly id: string;
  readonly requestHash: string;
}

const find = perTable((table) => {
  const select = (column: string): string =>
    `SELECT id, "requestHash", ${isLive(table)} AS "isLive" FROM ${table.name} WHERE owner = $1 AND "${column}" = $2`;
  const text = `${table.requestIds.map(select).join(" UNION ")} ORDER BY id`;
  return prepare<RequestedRow & { isLive: boolean }>(`find request ${table.name}`, text);
});

const forget = perTable((table) =>
  prepare(
    `forget request ${table.name}`,
    `UPDATE ${table.name} SET ${table.requestIds.map((column) => `"${column}" = NULL`).join(", ")}
     WHERE id = ANY (ARRAY(SELECT id FROM ${table.name} WHERE id = ANY ($1) AND NOT ${isLive(table)} ORDER BY id FOR UPDATE))`,
  ),
);

/** Oldest first. If there are none, the request id is free to be stored again. */
export async function findRequest(
  source: DataSource,
  table: JobTable,
  owner: string,
  requestId: string,
): Promise<RequestedRow[]> {
  const rows = await find[table.name](source, [owner, requestId]);
  const live = rows.filter((row) => row.isLive);
  // Until they are removed, expired rows would keep the id in the unique indexes.
  if (live.length === 0 && rows.length > 0) await forget[table.name](source, [rows.map(({ id }) => id)]);
  return live;
}
