import type { ReactNode } from "react";
import { moveCost, type Board } from "../../../core/board/board.js";
import { formatPoint } from "../../../core/point.js";
import { Choice, DraftInput } from "../controls.js";
import { chooseMovement, clearSquares, resize } from "../model/edits.js";
import { parseOffsets } from "../model/fields.js";
import { edit } from "../model/history.js";
import { generateMaze } from "../model/maze.js";
import { CORNER_NAMES, MOVEMENT_NAMES } from "../model/words.js";

export function BoardPanel({ board }: { board: Board }): ReactNode {
  const hasEqualMoves = moveCost(board) !== null;
  return (
    <>
      <section aria-labelledby="rules">
        <h2 id="rules">Rules</h2>
        <Choice
          label="Movement"
          value={board.movement}
          names={MOVEMENT_NAMES}
          onChoose={(movement) => edit((current) => chooseMovement(current, movement))}
        />
        {board.corners !== null && (
          <Choice
            label="Corners"
            value={board.corners}
            names={CORNER_NAMES}
            onChoose={(corners) => edit(() => ({ corners }))}
          />
        )}
        {board.movement === "CUSTOM" && (
          <label className="field">
            <span>Jumps</span>
            <DraftInput
              value={board.offsets.map(formatPoint).join(" ")}
              onCommit={(text) => edit(() => ({ offsets: parseOffsets(text) }))}
            />
          </label>
        )}
        {hasEqualMoves && <Limit label="Step limit" field="maxSteps" board={board} />}
        {(!hasEqualMoves || board.maxCost !== null) && <Limit label="Cost limit" field="maxCost" board={board} />}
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
          <button type="button" onClick={() => edit((current) => ({ grid: generateMaze(current) }))}>
            Make a maze
          </button>
          <button type="button" onClick={() => edit(clearSquares)}>
            Clear
          </button>
        </div>
      </section>
    </>
  );
}

function Limit({ label, field, board }: { label: string; field: "maxSteps" | "maxCost"; board: Board }): ReactNode {
  return (
    <label className="field">
      <span>{label}</span>
      <DraftInput
        type="number"
        min={0}
        step={field === "maxSteps" ? 1 : "any"}
        placeholder="None"
        value={String(board[field] ?? "")}
        onCommit={(text) => edit(() => ({ [field]: text === "" ? null : Number(text) }))}
      />
    </label>
  );
}

function Side({ label, side, board }: { label: string; side: "width" | "height"; board: Board }): ReactNode {
  return (
    <DraftInput
      type="number"
      aria-label={label}
      required
      min={1}
      value={String(board[side])}
      onCommit={(text) => edit((current) => resize(current, { ...current, [side]: Number(text) }))}
    />
  );
}
