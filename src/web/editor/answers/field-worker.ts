import type { Board } from "../../../core/board/board.js";
import { measureField } from "./field.js";

addEventListener("message", ({ data }: MessageEvent<Board>) => {
  const field = measureField(data);
  postMessage(field, { transfer: [field.steps.buffer, field.costs.buffer, field.parents.buffer] });
});
