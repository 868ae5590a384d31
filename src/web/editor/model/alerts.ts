// What the user must not miss about unsaved changes. Unlike a notice, each stays until it is dismissed or answered.
import { create } from "zustand";

/** Whether to apply changes that may have been saved before. */
export interface Question {
  readonly boardId: string;
  /** A sentence that names what the board lacks. */
  readonly missing: string;
  answer(appliesThem: boolean): void;
}

export const useAlerts = create<{ readonly alerts: readonly string[]; readonly questions: readonly Question[] }>(
  () => ({ alerts: [], questions: [] }),
);

export function showAlert(text: string): void {
  useAlerts.setState(({ alerts }) => ({ alerts: [...new Set([...alerts, text])] }));
}

export function dismissAlert(text: string): void {
  useAlerts.setState(({ alerts }) => ({ alerts: alerts.filter((other) => other !== text) }));
}

export function askToApply(boardId: string, missing: string): Promise<boolean> {
  return new Promise((resolve) => {
    const question: Question = {
      boardId,
      missing,
      answer(appliesThem) {
        useAlerts.setState(({ questions }) => ({ questions: questions.filter((other) => other !== question) }));
        resolve(appliesThem);
      },
    };
    useAlerts.setState(({ questions }) => ({ questions: [...questions, question] }));
  });
}
