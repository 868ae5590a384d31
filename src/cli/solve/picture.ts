import { extname } from "node:path";
import type { Board } from "../../core/board/board.js";
import type { Point } from "../../core/point.js";
import { badFlag } from "./flags.js";

type Painter = (board: Board, path: readonly Point[]) => string | Uint8Array;

/** Loads only the format that the file's name asks for. */
export async function choosePainter(file: string): Promise<Painter> {
  const extension = extname(file).toLowerCase();
  if (extension === ".svg") return (await import("../../formats/svg.js")).drawSvg;
  if (extension === ".png") return (await import("../../formats/png.js")).drawPng;
  throw badFlag("--out", file, "a file name that ends in .svg or .png");
}
