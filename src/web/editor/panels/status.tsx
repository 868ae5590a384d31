import { CircleCheck, CircleSlash, Hourglass, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Board } from "../../../core/board/board.js";
import { formatCount } from "../../../core/limits.js";
import type { Headline } from "../answers/headline.js";
import { useDelayed } from "../answers/use-delayed.js";
import { useEditor } from "../model/state.js";
import { useConnection } from "../service/request.js";

const ICONS: Record<Headline["state"], LucideIcon> = {
  NEUTRAL: Info,
  SOLVED: CircleCheck,
  UNREACHABLE: CircleSlash,
  TOO_FAR: TriangleAlert,
  FAILED: TriangleAlert,
  PENDING: Hourglass,
};
const EXPLAIN_AFTER_SECONDS = 3;
const LARGE_BOARD = 1_000_000;

export function Status({ board, headline }: { board: Board; headline: Headline }): ReactNode {
  const { state, text, isFinal, awaitsSolver } = headline;
  const solvedVersion = useEditor(({ outcome }) => outcome?.version);
  const shown = { state: useDelayed(state, isFinal), text: useDelayed(text, isFinal) };
  const Icon = ICONS[shown.state];
  return (
    <div className={`status ${shown.state.toLowerCase()}`}>
      <Icon size={20} />
      <div>
        <p role="status" aria-busy={!isFinal}>
          {shown.text}
        </p>
        {awaitsSolver && <Wait key={solvedVersion} board={board} />}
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
