/// <reference types="node" />
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import type { Board } from "../core/board/board.js";
import type { Point } from "../core/point.js";
import type { PictureOptions } from "./output.js";
import { paintGlyphs } from "./picture/glyphs.js";
import { drawSvg } from "./svg.js";

await initWasm(readFile(createRequire(import.meta.url).resolve("@resvg/resvg-wasm/index_bg.wasm")));

/** The SVG picture, rendered. It is at most 2,080 pixels a side. */
export function drawPng(board: Board, path: readonly Point[], options: PictureOptions = {}): Uint8Array {
  return renderPng(drawSvg(board, path, options, paintGlyphs));
}

export function renderPng(svg: string): Uint8Array {
  // Both objects hold megabytes of WebAssembly memory, which the garbage collector does not count.
  const renderer = new Resvg(svg);
  try {
    const image = renderer.render();
    try {
      return image.asPng();
    } finally {
      image.free();
    }
  } finally {
    renderer.free();
  }
}
