/** SQLSTATEs that are not the statement's fault: connection, deadlock, resources, shutdown, I/O, read-only, lock. */
const TRANSIENT_STATES = /^(08|40|53|57|58)...$|^25006$|^25P03$|^55P03$/;
const NETWORK_CODES = /^(ECONN[A-Z]+|EPIPE|ETIMEDOUT|E(HOST|NET)(UNREACH|DOWN)|ENOTFOUND|ENOENT|EAI_AGAIN)$/;
/** pg and TypeORM give these no code. */
const LOST_CONNECTION = /connection terminated|timeout exceeded when trying to connect|not queryable|already released/i;

export const DISK_FULL = "53100";
export const TOO_MANY_CONNECTIONS = "53300";
export const LOCK_TIMEOUT = "55P03";
export const UNTRANSLATABLE_CHARACTER = "22P05";
export const FOREIGN_KEY_VIOLATION = "23503";
export const UNIQUE_VIOLATION = "23505";
export const INSUFFICIENT_PRIVILEGE = "42501";

const CAUSES = new Map([
  [DISK_FULL, "the database's disk is full"],
  [TOO_MANY_CONNECTIONS, "the database has too many connections"],
  ["25006", "the database is read-only"],
  ["57014", "the database did not answer in time"],
  [LOCK_TIMEOUT, "the database did not answer in time"],
]);

/** The SQLSTATE, or Node's code for a system error. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** Whether the database was unavailable, so that a later try may work. A write may or may not have been committed. */
export function isOutage(error: unknown): boolean {
  const code = codeOf(error);
  if (code !== undefined) return TRANSIENT_STATES.test(code) || NETWORK_CODES.test(code);
  return error instanceof Error && LOST_CONNECTION.test(error.message);
}

/** The cause of an outage, in words that any client may see. */
export function describeOutage(error: unknown): string {
  return CAUSES.get(codeOf(error) ?? "") ?? "the database cannot be reached";
}
