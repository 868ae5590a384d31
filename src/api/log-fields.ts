/** The fields of a request's log line. */
export interface LogFields {
  readonly requestId: string;
  key?: string;
  /** The first of the boards that it changed or named. */
  boardIds?: string[];
  /** How many more there were. */
  moreBoards?: number;
  /** The plans that it changed or named. Each takes a field of the query, so they are few. */
  planIds?: string[];
  errors?: string[];
}

/** Docker and many log collectors split a line that is longer than 16 kB. */
const MOST_LOGGED_IDS = 1000;

export function logBoardIds({ logFields }: { logFields: LogFields }, boards: readonly { id: string }[]): void {
  const ids = (logFields.boardIds ??= []);
  const logged = boards.slice(0, MOST_LOGGED_IDS - ids.length);
  for (const { id } of logged) ids.push(id);
  if (logged.length < boards.length) logFields.moreBoards = (logFields.moreBoards ?? 0) + boards.length - logged.length;
}

export function logPlanId({ logFields }: { logFields: LogFields }, id: string): void {
  (logFields.planIds ??= []).push(id);
}
