// Recognises map files and lists their options. This file loads no reader, so it is cheap to import.
import type { Size } from "../../core/board/board.js";
import type { NewGrid, NewMap, NewTerrain } from "../../core/board/input.js";
import type { Message } from "../../core/message.js";
import type { Point } from "../../core/point.js";

export type MapKind = "tiled" | "ldtk" | "ros" | "image";
type TextKind = Exclude<MapKind, "image">;

export type MapFile =
  { readonly kind: "image"; readonly bytes: Uint8Array } | { readonly kind: TextKind; readonly text: string };

export interface MapOptions {
  /** Its symbols are tile ids, IntGrid values, or an image's grey levels from 0 to 255. */
  readonly legend?: readonly NewTerrain[];
  /** What every value is that `legend` does not list. */
  readonly unlisted?: "WALL" | "OPEN";
  /** Any tile or object on these layers is a wall. A group stands for all the tile layers in it. */
  readonly wallLayers?: readonly string[];
  /** A tile with this property true, on any layer, is a wall. */
  readonly wallProperty?: string;
  /** The topmost tile that has this number property gives the cost. */
  readonly costProperty?: string;
  /** The layer whose values go through `legend`. An empty cell is 0. */
  readonly layer?: string;
  /** Needed when the project has more than one level. */
  readonly level?: string;
  /** A grey level below this is a wall. The default is 128. */
  readonly threshold?: number;
  /** All that is outside the convex hull of the walls is a wall. If the outer wall has two gaps, they are the ends. */
  readonly maze?: boolean;
  /** What unknown space is. The default is WALL. */
  readonly unknown?: "WALL" | "OPEN";
}

export const MAP_OPTIONS = {
  tiled: ["wallLayers", "wallProperty", "costProperty", "layer", "legend", "unlisted"],
  ldtk: ["level", "layer", "legend", "unlisted"],
  image: ["threshold", "maze", "legend", "unlisted"],
  ros: ["unknown"],
} as const satisfies Record<MapKind, readonly (keyof MapOptions)[]>;

/** What a reader needs from the program that calls it. */
export interface MapHost {
  /** These two read a file that the map refers to, by the name that the map gives it. */
  readonly readBytes?: (name: string) => Uint8Array;
  readonly readText?: (name: string) => string;
  /** No file is read only for the sake of a warning. */
  readonly readsOnlyIfNeeded?: boolean;
  /** The caller has ends of its own or needs none, so a maze's gaps are not looked for. */
  readonly ignoresGaps?: boolean;
}

/** Converts between squares and metres in a ROS map's frame, where y grows upwards. */
export interface MapFrame {
  /** The side of a square, in metres. */
  readonly resolution: number;
  /** The square that holds a point. It may be outside the map. */
  readonly toSquare: (world: Point) => Point;
  /** The centre of a square. */
  readonly toWorld: (square: Point) => Point;
}

export interface MapResult {
  readonly map: NewMap;
  /** What the reader assumed. */
  readonly warnings: readonly Message[];
  readonly values?: MapValues;
  readonly frame?: MapFrame;
}

/** The tile ids, IntGrid values or grey levels that `legend` can give a meaning to. */
export interface MapValues extends Size {
  /** One for each square, row by row. */
  readonly numbers: ArrayLike<number>;
  /** What the file calls a value, if anything. */
  readonly nameOf?: (value: number) => string | undefined;
}

/** A spreadsheet or an array. Its cells are read as those of any other grid. */
export interface Table {
  readonly grid: NewGrid;
  readonly warnings: readonly string[];
}

/** The values that a file offers for the options. */
export interface MapChoices {
  readonly layers: readonly string[];
  readonly objectLayers: readonly string[];
  readonly wallProperties: readonly string[];
  readonly costProperties: readonly string[];
  readonly levels: readonly string[];
  /** The other files that the map refers to. */
  readonly files: readonly string[];
}

export const NO_CHOICES: MapChoices = {
  layers: [],
  objectLayers: [],
  wallProperties: [],
  costProperties: [],
  levels: [],
  files: [],
};

/** Patterns for a file's first bytes, read as Latin-1. Each is strict enough not to match a board with a title. */
const IMAGE_SIGNATURES = {
  PNG: /^\x89PNG/,
  PGM: /^(\xef\xbb\xbf)?P[25](\s|#.*\n)+[1-9]\d*(\s|#.*\n)+[1-9]\d*(\s|#.*\n)+[1-9]/,
  JPEG: /^\xff\xd8\xff/,
  GIF: /^GIF8[79]a/,
  BMP: /^BM.{4}\0{4}/s,
  // These are not read, but an error names them.
  PBM: /^P4(\s|#.*\n)+[1-9]\d* +[1-9]\d*\s|^P1(\s|#.*\n)+[1-9]\d* +[1-9]\d*\s[01\s]+$/,
  PPM: /^P[36](\s|#.*\n)+[1-9]\d* +[1-9]\d*\s+[1-9]/,
  TIFF: /^(II\*\0|MM\0\*)/,
  WebP: /^RIFF.{4}WEBP/s,
};
const TABLE_SIGNATURES = { xlsx: /^PK[^\t\n -\xff]{2}/, npy: /^\x93NUMPY/, xls: /^\xd0\xcf.\xe0\xa1\xb1/ };
const SIGNATURE_BYTES = 1024;

function findSignature<Name extends string>(bytes: Uint8Array, signatures: Record<Name, RegExp>): Name | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, SIGNATURE_BYTES)).replaceAll("\r", "\n");
  return (Object.keys(signatures) as Name[]).find((name) => signatures[name].test(start));
}

export function imageFormat(bytes: Uint8Array): keyof typeof IMAGE_SIGNATURES | undefined {
  return findSignature(bytes, IMAGE_SIGNATURES);
}

export function tableFormat(bytes: Uint8Array): keyof typeof TABLE_SIGNATURES | undefined {
  return findSignature(bytes, TABLE_SIGNATURES);
}

export function isImage(name: string, bytes: Uint8Array): boolean {
  return /\.(png|pgm)$/i.test(name) || imageFormat(bytes) !== undefined;
}

/** Null for an ordinary grid. The extension is tried first, so that a damaged file gets its own reader's error. */
export function textMapKind(name: string, text: string): TextKind | null {
  if (/\.(tmx|tmj)$/i.test(name) || isTiledLua(text)) return "tiled";
  if (/\.ldtkl?$/i.test(name)) return "ldtk";
  const start = text.slice(0, 4096).trimStart();
  if (start.startsWith("<") && /<(map|tileset)\s+\w+=/.test(start)) return "tiled";
  if (/^\{\s*"/.test(start)) {
    if (/"(layerInstances|jsonVersion)"\s*:/.test(text)) return "ldtk";
    if (/"(compressionlevel|tiledversion)"\s*:|"type"\s*:\s*"tilelayer"/.test(text)) return "tiled";
  }
  const isYaml = /\.ya?ml$/i.test(name);
  if (isYaml && /^\s*(?:---\s*)?$/.test(text)) return "ros";
  const rosKeys = start.match(/(^|[{,])[ \t]*"?(image|resolution|origin|free_thresh)"? ?:/gm) ?? [];
  return rosKeys.length >= (isYaml ? 1 : 3) ? "ros" : null;
}

export function isTiledLua(text: string): boolean {
  return /^return \{[^]*?^\s*luaversion = /m.test(text.slice(0, 4096)) && text.includes("layers = {");
}
