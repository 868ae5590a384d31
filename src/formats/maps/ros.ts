// Reads a ROS map_server map. The rules are those of nav2_map_server/src/map_io.cpp in Nav2's Jazzy and Kilted.
import { parse } from "yaml";
import { checkFields, checkChoice, checkList, checkPoint, describe, isGiven } from "../../core/board/values.js";
import { badInput } from "../../core/errors.js";
import { type Message, msg, term } from "../../core/message.js";
import type { Point } from "../../core/point.js";
import { MapBuilder, OPEN_SQUARE, WALL_SQUARE } from "./builder.js";
import { parseNumber, checkString, inPart, reasonOf } from "./checks.js";
import { decodeImage } from "./image.js";
import { type MapChoices, type MapFrame, type MapHost, type MapOptions, type MapResult, NO_CHOICES } from "./kind.js";

interface Metadata {
  readonly image: string;
  readonly resolution: number;
  /** The x, y and yaw of the image's lower left corner. */
  readonly origin: readonly number[];
  readonly freeThreshold: number;
  readonly occupiedThreshold: number;
  readonly mode: "trinary" | "scale" | "raw";
  readonly negate: boolean;
}

/** The values of an OccupancyGrid. Those between FREE and OCCUPIED are percentages. */
const UNKNOWN = -1;
const FREE = 0;
const OCCUPIED = 100;

/** The grey level that map_saver writes for unknown space. */
const UNKNOWN_GREY = 205;

/** A real file has about seven lines. */
const LONGEST_YAML = 65_536;

export function readRosMap(
  yaml: string,
  options: MapOptions,
  host: MapHost,
  decode = decodeImage,
): MapResult & { readonly frame: MapFrame } {
  const unknown = checkChoice(options.unknown ?? "WALL", "unknown", ["WALL", "OPEN"]);
  const metadata = parseMetadata(yaml);
  const imageName = `the image ${describe(metadata.image)}`;
  if (host.readBytes === undefined) throw badInput(`the map needs ${imageName}`);
  const bytes = host.readBytes(metadata.image);
  const image = inPart(imageName, () => decode(bytes));

  const { grey, alpha } = image;
  const occupancyOfGrey = Int8Array.from({ length: 256 }, (_, level) => occupancyOf(level, metadata));
  const occupancies = new Int8Array(grey.length);
  for (let pixel = 0; pixel < grey.length; pixel++) {
    const isTransparent = alpha !== null && alpha[pixel] < 255 && metadata.mode !== "raw";
    occupancies[pixel] = isTransparent ? UNKNOWN : occupancyOfGrey[grey[pixel]];
  }

  const builder = new MapBuilder(image);
  const found = builder.fill(occupancies, (occupancy) =>
    occupancy === OCCUPIED || (occupancy === UNKNOWN && unknown === "WALL") ? WALL_SQUARE : OPEN_SQUARE,
  );
  const warnings: Message[] = [];
  if (found.some((occupancy) => occupancy > FREE && occupancy < OCCUPIED)) {
    warnings.push("squares with an occupancy from 1 to 99 are read as open; only 100 is a wall");
  }
  if (isGiven(options.unknown) && occupancyOfGrey[UNKNOWN_GREY] === FREE) {
    const cause = `free_thresh is ${metadata.freeThreshold}, which makes the usual grey for unknown space (${UNKNOWN_GREY}) free`;
    warnings.push(msg`${cause}, so ${term("unknown")} does not apply to it; a free_thresh of 0.196 keeps it unknown`);
  }
  const map = { ...builder.toMap(), movement: "OCTILE" } as const;
  return { map, warnings, frame: makeFrame(metadata, image.height) };
}

export function listRosChoices(yaml: string): MapChoices {
  return { ...NO_CHOICES, files: [parseMetadata(yaml).image] };
}

/** Nav2 compares 32-bit floats, which decides the grey levels that are exactly on a threshold. */
function occupancyOf(grey: number, { mode, negate, freeThreshold, occupiedThreshold }: Metadata): number {
  if (mode === "raw") return grey <= OCCUPIED ? grey : UNKNOWN;
  const brightness = Math.fround(grey / 255);
  const probability = negate ? brightness : Math.fround(1 - brightness);
  if (probability <= Math.fround(freeThreshold)) return FREE;
  if (probability >= Math.fround(occupiedThreshold)) return OCCUPIED;
  if (mode === "trinary") return UNKNOWN;
  return Math.round(((probability - freeThreshold) / (occupiedThreshold - freeThreshold)) * OCCUPIED);
}

function makeFrame({ resolution, origin: [originX, originY, yaw] }: Metadata, height: number): MapFrame {
  const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
  // The small addition keeps a point on the edge of a square in that square: 0.3 / 0.1 is 2.9999999999999996.
  const squaresIn = (metres: number): number => Math.floor(metres / resolution + 1e-9);
  return {
    resolution,
    toSquare(world: Point): Point {
      const { x, y } = checkFields(world, "the point");
      const [east, north] = [checkNumber(x, "the point's x") - originX, checkNumber(y, "the point's y") - originY];
      return { x: squaresIn(east * cos + north * sin), y: height - 1 - squaresIn(north * cos - east * sin) };
    },
    toWorld(square: Point): Point {
      const { x, y } = checkPoint(square, "the square");
      const [right, up] = [(x + 0.5) * resolution, (height - y - 0.5) * resolution];
      return { x: originX + right * cos - up * sin, y: originY + right * sin + up * cos };
    },
  };
}

function parseMetadata(yaml: string): Metadata {
  if (yaml.length > LONGEST_YAML) throw badInput("the YAML is longer than 64 kB, so it is not a ROS map's description");
  let document: unknown;
  try {
    // Like yaml-cpp, read every scalar as text, and convert it when its type is known.
    document = parse(yaml.replace(/\r\n?/g, "\n"), { schema: "failsafe", logLevel: "error" });
  } catch (error) {
    throw badInput(`the YAML is damaged or incomplete: ${reasonOf(error).replace(/:$/, "")}`);
  }
  if (!isGiven(document) || document === "") throw badInput("the YAML is empty, and must describe a ROS map");
  const fields = checkFields(document, "the YAML");
  const image = checkString(fields.image, "image");
  if (image === "") throw badInput("image is empty, and must name the map's image file");
  const resolution = parseNumber(fields.resolution, "resolution");
  if (resolution <= 0) throw badInput(`resolution is ${resolution}, and must be more than 0`);
  const origin = checkList(fields.origin, "origin", Infinity, parseNumber);
  if (origin.length !== 3) throw badInput(`origin has ${origin.length} numbers, and needs 3: x, y and yaw`);
  const mode = checkString(fields.mode ?? "trinary", "mode").toLowerCase();
  return {
    image,
    resolution,
    origin,
    freeThreshold: parseNumber(fields.free_thresh, "free_thresh"),
    occupiedThreshold: parseNumber(fields.occupied_thresh, "occupied_thresh"),
    mode: checkChoice(mode, "mode", ["trinary", "scale", "raw"]),
    negate: parseNegate(fields.negate),
  };
}

function checkNumber(value: unknown, name: string): number {
  if (typeof value === "number" && Number.isFinite(value)) return value;
  throw badInput(`${name} is ${describe(value)}, and must be a number`);
}

function parseNegate(value: unknown): boolean {
  if (typeof value === "string" && /^(0+|n|no|false|off)$/i.test(value)) return false;
  if (typeof value === "string" && /^(\d+|y|yes|true|on)$/i.test(value)) return true;
  throw badInput(`negate is ${describe(value)}, and must be 0, 1, false or true`);
}
