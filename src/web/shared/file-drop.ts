import { useEffect, useEffectEvent } from "react";
import { decodeText } from "../../formats/decode.js";

export async function readFileText(file: File): Promise<string> {
  return decodeText(new Uint8Array(await file.arrayBuffer()));
}

/** Takes a file dropped anywhere on the page, which the browser would otherwise leave the page to show. */
export function useFileDrop(onFile: (file: File) => void): void {
  const take = useEffectEvent(onFile);
  useEffect(() => {
    const listening = new AbortController();
    const listener = (event: DragEvent): void => {
      if (event.dataTransfer?.types.includes("Files") !== true) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type === "drop" && event.dataTransfer.files.length > 0) take(event.dataTransfer.files[0]);
    };
    for (const type of ["dragover", "drop"] as const) {
      addEventListener(type, listener, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
}
