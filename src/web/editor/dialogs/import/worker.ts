// A web worker that makes the preview of an import.
import type { Work } from "./messages.js";
import { makePreview } from "./preview.js";

addEventListener("message", ({ data }: MessageEvent<Work>) => {
  void makePreview(data).then((preview) => postMessage(preview));
});
