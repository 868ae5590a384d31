import type { ReactNode } from "react";
import type { Question } from "../model/alerts.js";
import { Modal } from "./modal.js";

/** Asks about a save that got no answer, on a board that has been changed since. */
export function DoubtDialog({ question }: { question: Question }): ReactNode {
  const choices = (
    <>
      <button type="button" onClick={() => question.answer(false)}>
        Leave the board as it is
      </button>
      <button type="button" onClick={() => question.answer(true)}>
        Apply my change
      </button>
    </>
  );
  return (
    <Modal title="Apply your change?" required footer={choices}>
      {/* The text takes the focus, so that a key that was meant for the board answers nothing. */}
      <p tabIndex={-1} style={{ outline: "none" }}>
        Your change to board {question.boardId} was sent, but no answer came. Either it never arrived, or it did, and
        another window has changed it since.
      </p>
      <p>{question.missing}</p>
    </Modal>
  );
}
