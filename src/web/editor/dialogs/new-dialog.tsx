import { useMemo, useState, type ReactNode } from "react";
import type { NewBoard } from "../../../core/board/input.js";
import { solve } from "../../../core/solve.js";
import { defineBoard } from "../../../formats/define.js";
import { drawSvg } from "../../../formats/svg.js";
import { EXAMPLES } from "../model/examples.js";
import { openNewBoard } from "../model/session.js";
import { describeError } from "../model/words.js";
import { Modal, Problem } from "./modal.js";

function previewOf(input: NewBoard): string {
  const board = defineBoard(input);
  return `data:image/svg+xml,${encodeURIComponent(drawSvg(board, solve(board).path))}`;
}

export function NewDialog(): ReactNode {
  const [problem, setProblem] = useState<string | null>(null);
  const [busy, setBusy] = useState(false);
  const examples = useMemo(
    () =>
      EXAMPLES.map((example) => {
        const input = example.make();
        return { ...example, input, preview: previewOf(input) };
      }),
    [],
  );
  const create = (input: NewBoard): void => {
    setBusy(true);
    openNewBoard(input).catch((error: unknown) => {
      setProblem(describeError(error));
      setBusy(false);
    });
  };
  return (
    <Modal title="New board">
      <div className="examples">
        {examples.map(({ title, about, input, preview }) => (
          <button key={title} type="button" disabled={busy} onClick={() => create(input)}>
            <img src={preview} alt="" />
            <strong>{title}</strong>
            <span className="hint">{about}</span>
          </button>
        ))}
      </div>
      <Problem>{problem}</Problem>
    </Modal>
  );
}
