import type { Grid } from "../core/board/board.js";
import { isOneWay } from "../core/board/terrain.js";

/** The colours of a board, as #rrggbb, for its pictures and the editor. */
export const COLOURS = {
  paper: "#ffffff",
  open: "#f4f2ec",
  wall: "#303747",
  lightSquare: "#f0e4cc",
  darkSquare: "#c4a47c",
  path: "#1f66e0",
  /** A path under a smoothed path. */
  faintPath: "#9dbdf2",
  /** The inside of a path that has numbers on it. */
  band: "#ffffff",
  /** The rim of a mark. */
  halo: "#ffffff",
  start: "#0b8457",
  target: "#d92d3a",
  /** Links, wrapped edges, exits and entries. */
  rule: "#8b3fd1",
  /** A link that the agent cannot use. */
  inactive: "#a3a9b5",
  /** A one-way square that is too small for arrows. */
  oneWaySquare: "#dfd0f2",
  /** A square of a heat map with no path. */
  unreached: "#e3e5e9",
  label: "#6b7280",
};

export type Colours = Readonly<typeof COLOURS>;

/** A plan's agents take these in turn. White text can be read on each. */
export const AGENT_COLOURS = [
  ...["#1f66e0", "#d92d3a", "#0b8457", "#d9700a", "#8b3fd1", "#0891a8"],
  ...["#d1338f", "#668a0a", "#4338a8", "#9a5324", "#b08900"],
];

const CHEAPEST = "#7fd6cf";
const SLIGHTLY_CHEAP = "#d8f0e8";
const SLIGHTLY_COSTLY = "#fbeab0";
const COSTLIEST = "#b4531a";

export type Rgb = readonly [red: number, green: number, blue: number];

export function toRgb(colour: string): Rgb {
  const value = parseInt(colour.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

/** Teal below a cost of 1, and from sand to rust above it. Small costs, the usual ones, lie furthest apart. */
export function terrainColour(cost: number): string {
  return cost < 1
    ? mix(SLIGHTLY_CHEAP, CHEAPEST, 1 - cost)
    : mix(SLIGHTLY_COSTLY, COSTLIEST, (1 - cost ** -0.5) ** 1.3);
}

/** For each entry of the legend. One that costs 1 looks like open floor, unless it is one-way and has no arrows. */
export function legendColours({ legend }: Grid, open: string, hasArrows: boolean): string[] {
  return legend.map((terrain) => {
    if (terrain.cost !== 1) return terrainColour(terrain.cost);
    return isOneWay(terrain) && !hasArrows ? COLOURS.oneWaySquare : open;
  });
}

/** Both are "#rrggbb". `share` is that of `to`, from 0 to 1. */
export function mix(from: string, to: string, share: number): string {
  const far = toRgb(to);
  const channels = toRgb(from).map((near, channel) => Math.round(near + (far[channel] - near) * share));
  return `#${channels.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}
