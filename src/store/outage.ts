/** SQLSTATEs that say nothing against the statement: connection, deadlock, resources, shutdown, I/O, read-only. */
const PASSING_STATES = /^(08|40|53|57|58)...$|^25006$/;
const NETWORK_CODES = /^(ECONN[A-Z]+|EPIPE|ETIMEDOUT|E(HOST|NET)(UNREACH|DOWN)|ENOTFOUND|ENOENT|EAI_AGAIN)$/;
/** pg and TypeORM give these no code. */
const LOST_CONNECTION = /connection terminated|timeout exceeded when trying to connect|not queryable|already released/i;

/** Whether the database was away, so that trying again later may work. A write may or may not have been committed. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const code = "code" in error && typeof error.code === "string" ? error.code : undefined;
  return code === undefined
    ? LOST_CONNECTION.test(error.message)
    : PASSING_STATES.test(code) || NETWORK_CODES.test(code);
}
