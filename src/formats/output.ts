// The formats in which a board can be saved. The command, the picture route and the editor's export all read this table.
import type { Board } from "../core/board/board.js";
import type { Point } from "../core/point.js";

export interface PictureOptions {
  /** Drawn over the path. */
  readonly smoothPath?: readonly Point[] | null;
  /** A tour's targets, in the order of their visits. They are numbered in place of any jumps. */
  readonly stops?: readonly Point[];
  /** A cost for each square, or Infinity. It is drawn as a heat map in place of the terrain. */
  readonly distances?: Float64Array;
  /** The picture is scaled down so that neither side has more pixels than this. */
  readonly maxSide?: number;
}

/** `path` may be empty. */
export type Writer = (board: Board, path: readonly Point[], options?: PictureOptions) => string | Uint8Array;

interface Description {
  readonly label: string;
  readonly mediaType: string;
  /** True for a picture. The other formats hold the board itself, and can be read back. */
  readonly showsPath: boolean;
  /** A writer is loaded on first use, because that of PNG starts WebAssembly. */
  load(): Promise<Writer>;
}

/** Each key is the format's file extension. */
export const OUTPUT_FORMATS = {
  txt: {
    label: "Text",
    mediaType: "text/plain; charset=utf-8",
    showsPath: false,
    load: async (): Promise<Writer> => (await import("./write-grid.js")).writeGridText,
  },
  csv: {
    label: "CSV",
    mediaType: "text/csv; charset=utf-8",
    showsPath: false,
    load: async (): Promise<Writer> => (await import("./write-grid.js")).writeCsv,
  },
  json: {
    label: "JSON",
    mediaType: "application/json",
    showsPath: false,
    load: async (): Promise<Writer> => (await import("./write.js")).writeJson,
  },
  svg: {
    label: "SVG",
    mediaType: "image/svg+xml; charset=utf-8",
    showsPath: true,
    load: async (): Promise<Writer> => (await import("./svg.js")).drawSvg,
  },
  png: {
    label: "PNG",
    mediaType: "image/png",
    showsPath: true,
    load: async (): Promise<Writer> => (await import("./png.js")).drawPng,
  },
} satisfies Record<string, Description>;

export type OutputFormat = keyof typeof OUTPUT_FORMATS;

export const PICTURE_FORMATS = (Object.keys(OUTPUT_FORMATS) as OutputFormat[]).filter(
  (format) => OUTPUT_FORMATS[format].showsPath,
);

export function pictureFormatOf(fileName: string): OutputFormat | undefined {
  return PICTURE_FORMATS.find((format) => fileName.toLowerCase().endsWith(`.${format}`));
}
