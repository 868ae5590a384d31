import { useEffect, useState } from "react";
import { describeError } from "../model/words.js";

export interface Answer<Value> {
  readonly value: Value | null;
  readonly error: string | null;
}

/** One stored version of a board. */
export interface Subject {
  readonly id: string;
  readonly version: number;
  /** The wait before a question is sent, since another edit would make the answer useless. */
  readonly delayMs: number;
}

type Ask<Value> = (id: string, version: number, signal: AbortSignal) => Promise<Value | null>;

const NOT_YET = { value: null, error: null };

/** The service's answer about this very version, and never about another. Asks nothing while `subject` is null. */
export function useAnswer<Value>(subject: Subject | null, ask: Ask<Value>): Answer<Value> {
  const [answer, setAnswer] = useState<Answer<Value> & { subject: Subject; ask: Ask<Value> }>();
  useEffect(() => {
    if (subject === null) return undefined;
    const asking = new AbortController();
    const timer = setTimeout(() => {
      ask(subject.id, subject.version, asking.signal).then(
        (value) => setAnswer({ subject, ask, value, error: null }),
        (error: unknown) =>
          asking.signal.aborted || setAnswer({ subject, ask, value: null, error: describeError(error) }),
      );
    }, subject.delayMs);
    return () => {
      clearTimeout(timer);
      asking.abort();
    };
  }, [subject, ask]);
  return answer?.subject === subject && answer.ask === ask ? answer : NOT_YET;
}
