import { CircleCheck, CircleSlash, Hourglass, type LucideIcon, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Board } from "../../../core/board/board.js";
import type { SolveState } from "../../../core/board/packed.js";
import { formatCount } from "../../../core/limits.js";
import type { Answers } from "../answers/use-answers.js";
import { useDelayed } from "../answers/use-delayed.js";
import { isSearchable } from "../answers/use-task.js";
import { useEditor } from "../model/state.js";
import { describeOutcome } from "../model/words.js";
import { useConnection } from "../service/request.js";

const ICONS: Record<SolveState, LucideIcon> = {
  SOLVED: CircleCheck,
  UNREACHABLE: CircleSlash,
  TOO_FAR: TriangleAlert,
  FAILED: TriangleAlert,
  PENDING: Hourglass,
};
const EXPLAIN_AFTER_SECONDS = 3;
const LARGE_BOARD = 1_000_000;

export function Status({ board, answers }: { board: Board; answers: Answers }): ReactNode {
  const { outcome, isCurrent, pathCount, pages } = answers;
  const state = isCurrent && outcome ? outcome.state : "PENDING";
  const text =
    isCurrent && outcome ? describeOutcome(board, outcome, pages.path.length - 1, pathCount.value) : "Solving…";
  const isCounting = state === "SOLVED" && isSearchable(board) && !pathCount.value && !pathCount.error;
  const isFinal = state !== "PENDING" && !isCounting;

  const shown = { state: useDelayed(state, isFinal), text: useDelayed(text, isFinal) };
  const Icon = ICONS[shown.state];
  return (
    <div className={`status ${shown.state.toLowerCase()}`}>
      <Icon size={20} />
      <div>
        <p role="status" aria-busy={!isFinal}>
          {shown.text}
        </p>
        {state === "PENDING" && <Wait key={outcome?.version} board={board} />}
      </div>
    </div>
  );
}

/** Says why the answer is late. */
function Wait({ board }: { board: Board }): ReactNode {
  const isAway = useConnection() === "away";
  const isSaved = useEditor((state) => state.version !== null);
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const began = performance.now();
    const timer = setInterval(() => setSeconds(Math.round((performance.now() - began) / 1000)), 1000);
    return () => clearInterval(timer);
  }, []);
  if (seconds < EXPLAIN_AFTER_SECONDS) return null;

  const squares = board.width * board.height;
  let reason = "The board is saved and waits for a worker. The service is busy, or no worker is running.";
  if (!isSaved) reason = "Your changes are not saved yet. The service is slow to answer.";
  if (squares >= LARGE_BOARD)
    reason = `A board of ${formatCount(squares)} squares takes a while, and may have to wait for a worker.`;
  if (isAway) reason = "The service cannot be reached.";
  return (
    <p className="hint">
      {reason} {seconds}&nbsp;s so far.
    </p>
  );
}
