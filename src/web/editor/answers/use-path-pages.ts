import { useState } from "react";
import { samePoint } from "../../../core/point.js";
import { showError } from "../model/state.js";
import { fetchShortestPaths, POINTS_A_PAGE, type Path } from "../service/answers.js";
import type { Subject } from "./use-answer.js";

const PATHS_A_PAGE = 20;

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
  readonly index: number;
}

export function usePathPages(subject: Subject | null, stored: Path, count: string | null): PathPages {
  const [kept, setKept] = useState<Pages>();
  const pages = kept?.subject === subject ? kept : { subject, others: [], after: null, index: 0 };
  const hasNext = count !== null && pages.index + 1 < Number(count);

  async function goTo(index: number): Promise<void> {
    if (subject === null) return;
    let { others, after } = pages;
    while (others.length < index) {
      const first = Math.max(1, Math.min(PATHS_A_PAGE, Math.floor(POINTS_A_PAGE / stored.length)));
      const page = await fetchShortestPaths(subject.id, subject.version, { first, after });
      if (page === null || page.nodes.length === 0) return;
      others = [...others, ...page.nodes.filter((path) => !samePath(path, stored))];
      after = page.pageInfo.endCursor;
    }
    setKept({ subject, others, after, index });
  }

  return {
    path: pages.index === 0 ? stored : pages.others[pages.index - 1],
    index: pages.index,
    hasNext,
    turn(by) {
      if (by > 0 ? hasNext : pages.index > 0) goTo(pages.index + by).catch(showError);
    },
  };
}

function samePath(a: Path, b: Path): boolean {
  return a.length === b.length && a.every((point, index) => samePoint(point, b[index]));
}
