import { useEffect, useState } from "react";
import { samePoint } from "../../../core/point.js";
import { showError } from "../model/state.js";
import { fetchShortestPaths, type Path, POINTS_PER_PAGE } from "../service/answers.js";
import type { Subject } from "./use-answer.js";

const PATHS_PER_PAGE = 20;

export interface PathPages {
  readonly path: Path;
  /** From 0, which is the stored path. The others follow in the service's order. */
  readonly index: number;
  readonly hasNext: boolean;
  turn(by: 1 | -1): void;
}

interface Pages {
  readonly subject: Subject | null;
  readonly others: readonly Path[];
  readonly after: string | null;
  /** It runs ahead of `others` while a page is being fetched, so that no key press is lost. */
  readonly wanted: number;
}

export function usePathPages(subject: Subject | null, stored: Path, count: string | null): PathPages {
  const firstPage: Pages = { subject, others: [], after: null, wanted: 0 };
  const [pages, setPages] = useState(firstPage);
  if (pages.subject !== subject) setPages(firstPage);
  const { others, after, wanted } = pages;
  const lastIndex = count === null ? Infinity : Number(count) - 1;
  const needsPage = count !== null && others.length < Math.min(wanted, lastIndex);

  useEffect(() => {
    if (subject === null || !needsPage) return;
    const first = Math.max(1, Math.min(PATHS_PER_PAGE, Math.floor(POINTS_PER_PAGE / stored.length)));
    fetchShortestPaths(subject.id, subject.version, { first, after }).then((page) => {
      if (page === null || page.nodes.length === 0) return;
      const added = page.nodes.filter((path) => !samePath(path, stored));
      const isNext = (old: Pages): boolean => old.subject === subject && old.after === after;
      setPages((old) =>
        isNext(old) ? { ...old, others: [...old.others, ...added], after: page.pageInfo.endCursor } : old,
      );
    }, showError);
  }, [subject, stored, needsPage, after]);

  const index = Math.min(wanted, others.length);
  const limit = (number: number): number => Math.max(0, Math.min(number, lastIndex));
  return {
    path: index === 0 ? stored : others[index - 1],
    index,
    hasNext: count !== null && index < lastIndex,
    turn: (by) => setPages((old) => ({ ...old, wanted: limit(limit(old.wanted) + by) })),
  };
}

export function samePath(a: Path, b: Path): boolean {
  return a.length === b.length && a.every((point, index) => samePoint(point, b[index]));
}
