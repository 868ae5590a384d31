import { useEffect, useRef, useState } from "react";
import { NO_CHOICES } from "../../../../formats/maps/kind.js";
import type { Preview, Work } from "./messages.js";
import { isBlank, sourceOf } from "./work.js";

const TYPING_PAUSE_MS = 120;
const NOT_LOADED = "the reader could not be loaded; check that the service is running, then reload the page";

interface Answer {
  readonly work: Work;
  readonly preview: Preview;
}

/**
 * The latest preview, and whether it is for this work. A worker makes it, so a large file does not freeze the
 * page, and the readers are loaded only when something is imported.
 */
export function usePreview(work: Work): { preview: Preview | null; isCurrent: boolean } {
  const idleWorker = useRef<Worker>(null);
  const [answer, setAnswer] = useState<Answer | null>(null);
  const isEmpty = work.drops.length === 0 && isBlank(sourceOf(work, work.chosen));

  useEffect(() => {
    if (isEmpty) return undefined;
    let busyWorker: Worker | null = null;
    const timer = setTimeout(() => {
      const worker = idleWorker.current ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      [busyWorker, idleWorker.current] = [worker, null];
      worker.onmessage = ({ data }: MessageEvent<Preview>) => {
        [busyWorker, idleWorker.current] = [null, worker];
        // After a mistake in the legend, the list of symbols stays, so that it can be corrected there.
        setAnswer((old) => {
          const isSameText =
            old?.preview.source === data.source &&
            sourceOf(old.work, data.source).text === sourceOf(work, data.source).text;
          return {
            work,
            preview: { ...data, symbols: data.symbols ?? (isSameText ? old.preview.symbols : undefined) },
          };
        });
      };
      worker.onerror = () => {
        const [source, failure] = [work.drops.at(-1)?.[0] ?? work.chosen, { message: NOT_LOADED, place: null }];
        setAnswer({ work, preview: { source, parts: [], choices: NO_CHOICES, warnings: [], failure } });
      };
      worker.postMessage(work);
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      busyWorker?.terminate();
    };
  }, [work, isEmpty]);
  useEffect(() => () => idleWorker.current?.terminate(), []);

  if (isEmpty) return { preview: null, isCurrent: true };
  // Until the next answer, the last one stays on screen if its source may still be the one to import.
  const isKept = (id: number): boolean => id === work.chosen || work.drops.flat().includes(id);
  return { preview: answer && isKept(answer.preview.source) ? answer.preview : null, isCurrent: answer?.work === work };
}
