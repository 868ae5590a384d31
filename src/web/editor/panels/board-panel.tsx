import { type ReactNode, useState } from "react";
import { type Board, moveCost } from "../../../core/board/board.js";
import { MAX_INT } from "../../../core/board/values.js";
import { isLargeAgent } from "../../../core/graph/agent.js";
import { defaultCorners, MOVE_DIRECTIONS, type Movement } from "../../../core/graph/movement.js";
import { formatPoint } from "../../../core/point.js";
import { parseOffsets } from "../../../formats/parse-options.js";
import { Choice, DraftInput, NumberField, NumberInput } from "../controls.js";
import type { Properties } from "../model/draft.js";
import { clearBoard, fillWithMaze } from "../model/edits.js";
import { edit } from "../model/history.js";
import { CORNER_NAMES, DIRECTION_NAMES, MOVEMENT_NAMES, WRAP_NAMES } from "../model/names.js";
import type { NumberRange } from "../model/numbers.js";
import { resizeBoard } from "../model/thin-walls.js";

const WHOLE_NUMBERS: NumberRange = { least: 1, most: MAX_INT, decimals: 0 };
const RANGES = {
  maxSteps: { ...WHOLE_NUMBERS, least: 0 },
  maxCost: { least: 0, most: Number.MAX_SAFE_INTEGER, decimals: 6 },
  agentSize: WHOLE_NUMBERS,
  agentRadius: { least: 0, most: MAX_INT, decimals: 6 },
  turnCost: { least: 0, most: 10_000, decimals: 2 },
} satisfies Partial<Record<keyof Properties, NumberRange>>;

const set = (properties: Partial<Properties>): void => edit((draft) => draft.set(properties));

/** The corner rule and the jumps of each movement are remembered, and come back if the user returns to it. */
function chooseMovement(id: string, { movement: old, corners, offsets }: Board, movement: Movement): void {
  const itemOf = (name: Movement): string => `pathboard:movement:${id}:${name}`;
  sessionStorage.setItem(itemOf(old), JSON.stringify({ corners, offsets }));
  const remembered = JSON.parse(sessionStorage.getItem(itemOf(movement)) ?? "{}") as Partial<Properties>;
  // New custom jumps start as the current moves.
  set({ movement, corners: defaultCorners(movement), ...remembered });
}

export function BoardPanel({ id, board }: { id: string; board: Board }): ReactNode {
  const hasEqualMoves = moveCost(board) !== null;
  return (
    <>
      <section aria-labelledby="rules">
        <h2 id="rules">Rules</h2>
        <Choice
          label="Movement"
          value={board.movement}
          names={MOVEMENT_NAMES}
          onChoose={(movement) => chooseMovement(id, board, movement)}
        />
        {board.corners !== null && (
          <Choice label="Corners" value={board.corners} names={CORNER_NAMES} onChoose={(corners) => set({ corners })} />
        )}
        {board.movement === "CUSTOM" && (
          <label className="field">
            <span>Jumps</span>
            <DraftInput
              value={board.offsets.map(formatPoint).join(" ")}
              onCommit={(text) => edit((draft) => draft.set({ offsets: parseOffsets(text, "Jumps") }))}
            />
          </label>
        )}
        {hasEqualMoves && <Rule label="Step limit" field="maxSteps" board={board} />}
        {(!hasEqualMoves || board.maxCost !== null) && <Rule label="Cost limit" field="maxCost" board={board} />}
        <MoreRules board={board} />
      </section>
      <section aria-labelledby="squares">
        <h2 id="squares">Squares</h2>
        <div className="field">
          <span>Size</span>
          <div className="row">
            <Side label="Width" side="width" board={board} />×<Side label="Height" side="height" board={board} />
          </div>
        </div>
        <div className="row">
          <button type="button" onClick={() => edit(fillWithMaze)}>
            Make a maze
          </button>
          <button type="button" onClick={() => edit(clearBoard)}>
            Clear
          </button>
        </div>
      </section>
    </>
  );
}

/** It is closed at first, unless the board uses one of these rules. */
function MoreRules({ board }: { board: Board }): ReactNode {
  const { movement, wrap, turnCost, heading } = board;
  const inUse = [wrap !== "NONE", isLargeAgent(board), turnCost, heading].filter(Boolean);
  const [startsOpen] = useState(inUse.length > 0);
  const directions = Object.entries(DIRECTION_NAMES).filter(([name]) =>
    MOVE_DIRECTIONS[movement].some((has) => has === name),
  );
  return (
    <details open={startsOpen}>
      <summary>More rules{inUse.length > 0 && ` (${inUse.length} in use)`}</summary>
      <div>
        <Choice label="Wrap" value={wrap} names={WRAP_NAMES} onChoose={(wrap) => set({ wrap })} />
        <Rule label="Agent size" field="agentSize" replaces="agentRadius" board={board} />
        <Rule label="Agent radius" field="agentRadius" replaces="agentSize" board={board} />
        {isLargeAgent(board) && <p className="hint">The agent does not fit on the grey squares.</p>}
        {directions.length > 0 && (
          <>
            <Rule label="Turn cost" field="turnCost" board={board} />
            <Choice
              label="Heading"
              value={heading ?? "ANY"}
              names={{ ANY: "Any", ...Object.fromEntries(directions) }}
              onChoose={(chosen) => set({ heading: chosen === "ANY" ? null : chosen })}
            />
          </>
        )}
      </div>
    </details>
  );
}

interface RuleProps {
  readonly label: string;
  readonly field: keyof typeof RANGES;
  /** A rule that cannot be used together with this one. */
  readonly replaces?: keyof typeof RANGES;
  readonly board: Board;
}

function Rule({ label, field, replaces, board }: RuleProps): ReactNode {
  const commit = (value: number | null): void =>
    set({ [field]: value, ...(replaces && value !== null && { [replaces]: null }) });
  return <NumberField label={label} value={board[field]} range={RANGES[field]} empty={null} onCommit={commit} />;
}

function Side({ label, side, board }: { label: string; side: "width" | "height"; board: Board }): ReactNode {
  const commit = (length: number): void => edit((draft) => resizeBoard(draft, { ...draft.board, [side]: length }));
  return <NumberInput label={label} value={board[side]} range={WHOLE_NUMBERS} onCommit={commit} />;
}
