import { COLOURS, mix, toRgb } from "../../../formats/colours.js";

export const DARK_SCHEME = matchMedia("(prefers-color-scheme: dark)");
export const RAMP_LENGTH = 128;

/** The pictures' colours, and those that only the editor needs. */
const LIGHT = {
  ...COLOURS,
  open: COLOURS.paper,
  gridLine: "#64748b38",
  /** How much of its colour terrain keeps. */
  terrainStrength: 1,
  halo: "#ffffffdd",
  band: "#fff8cf",
  ink: "#111827",
  edge: "#94a3b8",
  number: "#1e293be0",
  closed: "#3b82f6",
  frontier: "#9be25a",
  ramp: ["#fff3b0", "#a7e0b5", "#6cc4dc", "#9a9bec", "#d57fc6"],
  moves: { frontier: "#14532d", offBoard: "#7e22ce", blocked: "#ef4444", visited: "#475569" },
};

export type Theme = typeof LIGHT;

const DARK: Theme = {
  ...LIGHT,
  paper: "#0b0f17",
  open: "#1a2231",
  wall: "#8e9bb1",
  lightSquare: "#6b5f52",
  darkSquare: "#433a32",
  terrainStrength: 0.45,
  path: "#7cb0ff",
  start: "#4ade80",
  target: "#fb8585",
  halo: "#0b0f17cc",
  band: "#3a3413",
  rule: "#c9a2ff",
  inactive: "#5b677d",
  faintPath: "#3c5a8a",
  ink: "#ffffff",
  gridLine: "#64748b38",
  edge: "#475369",
  label: "#8b97ad",
  number: "#f1f5f9cc",
  closed: "#3b82f6",
  frontier: "#3f7d1c",
  ramp: ["#8a7a1e", "#237a52", "#1a6488", "#43409c", "#6d2466"],
  moves: { frontier: "#fef9c3", offBoard: "#d8b4fe", blocked: "#ff5c5c", visited: "#a8b4c8" },
};

export function currentTheme(): Theme {
  return DARK_SCHEME.matches ? DARK : LIGHT;
}

/** A colour as an entry of a Uint32Array over an ImageData. */
export function packColour(colour: string): number {
  return new Uint32Array(Uint8Array.of(...toRgb(colour), 255).buffer)[0];
}

export function rampColours({ ramp }: Theme): string[] {
  return Array.from({ length: RAMP_LENGTH }, (_, shade) => {
    const place = (shade / RAMP_LENGTH) * (ramp.length - 1);
    return mix(ramp[Math.floor(place)], ramp[Math.floor(place) + 1], place % 1);
  });
}

export function rampGradient(): string {
  const stops = LIGHT.ramp.map((_, index) => schemeColour(({ ramp }) => ramp[index]));
  return `linear-gradient(to right, ${stops.join(", ")})`;
}

/** For the colour keys beside the board: CSS that follows the colour scheme. */
export function schemeColour(pick: (theme: Theme) => string): string {
  return `light-dark(${pick(LIGHT)}, ${pick(DARK)})`;
}
