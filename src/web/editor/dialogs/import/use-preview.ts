import { useEffect, useRef, useState } from "react";
import { NO_CHOICES } from "../../../../formats/maps/kind.js";
import type { ImportOptions, Preview, Source } from "./messages.js";

const TYPING_PAUSE_MS = 120;
const NOT_LOADED = "the reader could not be loaded; check that the service is running, then reload the page";

interface Answer {
  readonly source: Source;
  readonly options: ImportOptions;
  readonly preview: Preview;
}

/**
 * The latest preview, and whether it is for these arguments. A worker makes it, so a large file does not freeze the
 * page, and the readers are loaded only when something is imported.
 */
export function usePreview(source: Source, options: ImportOptions): { preview: Preview | null; isCurrent: boolean } {
  const idleWorker = useRef<Worker>(null);
  const [answer, setAnswer] = useState<Answer | null>(null);
  const isEmpty = source.files.length === 0 && !source.text?.trim();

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
          const symbols = data.symbols ?? (old?.source === source ? old.preview.symbols : undefined);
          return { source, options, preview: { ...data, symbols } };
        });
      };
      worker.onerror = () => {
        const preview = { choices: NO_CHOICES, warnings: [], failure: { message: NOT_LOADED, place: null } };
        setAnswer({ source, options, preview });
      };
      worker.postMessage({ source, options });
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      busyWorker?.terminate();
    };
  }, [source, options, isEmpty]);
  useEffect(() => () => idleWorker.current?.terminate(), []);

  if (isEmpty) return { preview: null, isCurrent: true };
  return { preview: answer?.preview ?? null, isCurrent: answer?.source === source && answer.options === options };
}
