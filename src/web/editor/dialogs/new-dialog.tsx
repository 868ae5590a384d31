import { useState, type ReactNode } from "react";
import { solve } from "../../../core/solve.js";
import { defineBoard } from "../../../formats/define.js";
import { drawSvg } from "../../../formats/svg.js";
import { EXAMPLES } from "../model/examples.js";
import { Modal, Picture, useProblem } from "./modal.js";
import { useCreate } from "./use-create.js";

export function NewDialog(): ReactNode {
  const [problem, report] = useProblem();
  const { isBusy, create } = useCreate(report);
  const [examples] = useState(() =>
    EXAMPLES.map((example) => {
      const input = example.make();
      const board = defineBoard(input);
      return { ...example, input, svg: drawSvg(board, solve(board).path) };
    }),
  );
  return (
    <Modal title="New board" problem={problem}>
      <div className="examples">
        {examples.map(({ title, about, input, svg, onCreated }) => (
          <button key={title} type="button" aria-disabled={isBusy} onClick={() => create(input, onCreated)}>
            <Picture svg={svg} />
            <strong>{title}</strong>
            <span className="hint">{about}</span>
          </button>
        ))}
      </div>
    </Modal>
  );
}
