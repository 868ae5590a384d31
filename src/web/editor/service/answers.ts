import type { Tour } from "../../../core/tours/types.js";
import type { Point } from "../../../core/point.js";
import type { Page } from "./boards.js";
import { request } from "./request.js";

export type Path = readonly Point[];

/** Well within the service's limit on the points in one answer. */
export const POINTS_PER_PAGE = 20_000;

/** Null if the board is no longer at `version`. */
async function askAbout<Answer>(
  version: number,
  query: string,
  variables: object,
  signal?: AbortSignal,
): Promise<Answer | null> {
  const { board } = await request<{ board: { version: number; answer: Answer } }>(query, variables, signal);
  return board.version === version ? board.answer : null;
}

function ask<Answer>(id: string, version: number, field: string, signal?: AbortSignal): Promise<Answer | null> {
  return askAbout(version, `query Answer($id: ID!) { board(id: $id) { version answer: ${field} } }`, { id }, signal);
}

export function fetchPathPart(id: string, version: number, offset: number, signal: AbortSignal): Promise<Path | null> {
  return ask(id, version, `path(offset: ${offset}, first: ${POINTS_PER_PAGE}) { x y }`, signal);
}

export function fetchClosestPath(id: string, version: number, signal: AbortSignal): Promise<Path | null> {
  return ask(id, version, "closestPath { x y }", signal);
}

export async function fetchPathCount(id: string, version: number, signal: AbortSignal): Promise<string | null> {
  const paths = await ask<{ totalCount: string }>(id, version, "shortestPaths(first: 0) { totalCount }", signal);
  return paths?.totalCount ?? null;
}

export function fetchShortestPaths(
  id: string,
  version: number,
  { first, after }: { first: number; after: string | null },
): Promise<Page<Path> | null> {
  const page = `first: ${first}, after: ${JSON.stringify(after)}`;
  return ask(id, version, `shortestPaths(${page}) { nodes { x y } pageInfo { hasNextPage endCursor } }`);
}

/** Through `stops`, or else through the board's targets. */
export function fetchTour(
  id: string,
  version: number,
  { end, stops }: { end: Point | null; stops?: readonly Point[] },
  signal: AbortSignal,
): Promise<Omit<Tour, "state" | "legs" | "steps"> | null> {
  const query = `query Tour($id: ID!, $end: NewPoint, $stops: [NewStop!]) {
    board(id: $id) { version answer: tour(end: $end, stops: $stops) { order cost optimal unreachable path { x y } } } }`;
  return askAbout(version, query, { id, end, stops: stops?.map((target) => ({ target })) }, signal);
}

export interface StepCounts {
  readonly frontier: number;
  readonly offBoard: number;
  readonly blocked: number;
  readonly visited: number;
}

export function fetchSearchSteps(id: string, version: number, signal: AbortSignal): Promise<StepCounts[] | null> {
  return ask(id, version, "searchSteps { frontier offBoard blocked visited }", signal);
}
