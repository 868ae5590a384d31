import { CircleCheck, CircleSlash, Hourglass, TriangleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Board } from "../../../core/board/board.js";
import type { SolveState } from "../../../core/board/packed.js";
import { isSearchable } from "../answers/use-field.js";
import type { Findings } from "../answers/use-findings.js";
import { useLingering } from "../answers/use-lingering.js";
import { describeOutcome } from "../model/words.js";

const ICONS: Record<SolveState, LucideIcon> = {
  SOLVED: CircleCheck,
  UNREACHABLE: CircleSlash,
  TOO_FAR: TriangleAlert,
  FAILED: TriangleAlert,
  PENDING: Hourglass,
};

export function Status({ board, findings }: { board: Board; findings: Findings }): ReactNode {
  const { outcome, isCurrent, pathCount } = findings;
  const state = isCurrent && outcome ? outcome.state : "PENDING";
  const text = isCurrent && outcome ? describeOutcome(board, outcome, pathCount.value) : "Solving…";
  const isCounting = state === "SOLVED" && isSearchable(board) && !pathCount.value && !pathCount.error;
  const isFinal = state !== "PENDING" && !isCounting;

  const shown = { state: useLingering(state, isFinal), text: useLingering(text, isFinal) };
  const Icon = ICONS[shown.state];
  return (
    <p className={`status ${shown.state.toLowerCase()}`} role="status" aria-busy={!isFinal}>
      <Icon size={20} />
      <span>{shown.text}</span>
    </p>
  );
}
