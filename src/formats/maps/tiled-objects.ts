// Makes a wall of each square whose centre an object covers.
import { WALL } from "../../core/board/board.js";
import { countOf, describe, isGiven } from "../../core/board/values.js";
import { badInput } from "../../core/errors.js";
import type { Point } from "../../core/point.js";
import { checkLimit, parseNumber, checkObjects, type Fields, inPart, listValues } from "./checks.js";
import { WITHOUT_FLIP_FLAGS } from "./tile-data.js";
import type { Layer, TiledMap } from "./tiled-map.js";
import { type Projection, projectionOf } from "./tiled-projection.js";
import type { Tilesets } from "./tilesets.js";

/** An object's area, in pixels from its position and before it is rotated. */
interface Shape {
  /** The shape is inside their convex hull. */
  readonly corners: readonly Point[];
  readonly contains: (point: Point) => boolean;
}

/** A test of one centre counts once for each corner of the shape. This allows two rectangles over the largest map. */
const MOST_TESTS = 200e6;
const MOST_CORNERS = 100_000;

/** Returns the warnings. `tilesets` is called only for a tile object. */
export function drawObjects(
  map: TiledMap,
  layers: readonly Layer[],
  squares: Uint8Array,
  tilesets: () => Tilesets,
): string[] {
  const projection = projectionOf(map);
  const { width, height, origin } = map;
  const isIsometric = map.fields.orientation === "isometric";
  const warnings = new Set<string>();
  let tests = 0;

  function tileShape(object: Fields): Shape {
    const gid = parseNumber(object.gid, "its gid") & WITHOUT_FLIP_FLAGS;
    const { list } = tilesets();
    tests += list.length;
    const tileset = list.findLast(({ firstId }) => firstId <= gid)?.fields;
    if (tileset === null)
      warnings.add("a tile object's tileset could not be read, so it gets Tiled's default alignment");
    const {
      objectalignment = "unspecified",
      tilewidth = projection.tile.x,
      tileheight = projection.tile.y,
    } = tileset ?? {};
    const alignment =
      objectalignment === "unspecified" ? (isIsometric ? "bottom" : "bottomleft") : describe(objectalignment);
    const share = (start: string, end: string): number =>
      alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5;
    const size = sizeOf({ width: object.width || tilewidth, height: object.height || tileheight });
    // On an isometric map, the corners of a tile's image lie exactly on the centres of its neighbours.
    const inset = isIsometric ? 0.001 : 0;
    const corner = { x: inset - size.x * share("left", "right"), y: inset - size.y * share("top", "bottom") };
    return rectangle(corner, { x: size.x - inset, y: size.y - inset });
  }

  /** Returns whether the object covers any centre. */
  function draw(object: Fields, { offset }: Layer): boolean {
    if (isGiven(object.template)) {
      throw badInput(
        `its shape is in the template ${describe(object.template)}, which is not read; export the map with Tiled's option "Detach templates"`,
      );
    }
    const shape = object.gid ? tileShape(object) : shapeOf(object);
    if (shape === null) return false;
    const { toScreen, toShape } = placementOf(object, offset, projection);
    const pixels = shape.corners.map((corner) => projection.fromScreen(toScreen(corner)));
    const span = (axis: "x" | "y", length: number): number[] => {
      const places = pixels.map((pixel) => Math.floor(pixel[axis] / projection.step[axis]) - origin[axis]);
      const [least, most] = [places.reduce((a, b) => Math.min(a, b)), places.reduce((a, b) => Math.max(a, b))];
      // A shifted hex's centre is in the next step.
      return [Math.max(0, least - 1), Math.min(length - 1, most)];
    };
    const [[left, right], [top, bottom]] = [span("x", width), span("y", height)];
    if (!(left <= right && top <= bottom)) return false;
    tests += (right - left + 1) * (bottom - top + 1) * pixels.length;
    checkLimit("the objects need", tests, "tests of squares", MOST_TESTS, "tilesRead");
    let coversAny = false;
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        if (!shape.contains(toShape(projection.centreOf(x + origin.x, y + origin.y)))) continue;
        squares[y * width + x] = WALL;
        coversAny = true;
      }
    }
    return coversAny;
  }

  for (const layer of layers) {
    const name = `layer ${describe(layer.path)}`;
    const missed = inPart(name, () =>
      checkObjects(layer.fields.objects ?? [], "objects").flatMap((object, index) => {
        const id = describe(object.id ?? index + 1);
        return inPart(`object ${id}`, () => draw(object, layer)) ? [] : id;
      }),
    );
    if (missed.length === 0) continue;
    warnings.add(
      `${name}: no square's centre is covered by ${countOf(missed.length, "object")} (id ${listValues(missed, String)}), so no wall is made there`,
    );
  }
  return [...warnings];
}

/** Tiled rotates an object on the screen, about its position. A tile's image is not projected, but other shapes are. */
function placementOf(
  object: Fields,
  offset: Point,
  projection: Projection,
): Record<"toScreen" | "toShape", (point: Point) => Point> {
  const position = projection.toScreen(pointOf(object));
  const [left, top] = [position.x + offset.x, position.y + offset.y];
  const angle = (parseNumber(object.rotation ?? 0, "its rotation") * Math.PI) / 180;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const isProjected = !object.gid;
  // Rounding errors must not decide a centre that is exactly on an edge.
  const round = (value: number): number => Math.round(value * 1e6) / 1e6;
  return {
    toScreen(point) {
      const { x, y } = isProjected ? projection.toScreen(point) : point;
      return { x: left + x * cos - y * sin, y: top + x * sin + y * cos };
    },
    toShape({ x, y }) {
      const turned = { x: (x - left) * cos + (y - top) * sin, y: (y - top) * cos - (x - left) * sin };
      const point = isProjected ? projection.fromScreen(turned) : turned;
      return { x: round(point.x), y: round(point.y) };
    },
  };
}

/** Null for an object that has no area. */
function shapeOf(object: Fields): Shape | null {
  if (object.point || object.polyline || object.text) return null;
  if (object.polygon) return polygon(object.polygon);
  const size = sizeOf(object);
  const box = rectangle({ x: 0, y: 0 }, size);
  if (!object.ellipse && !object.capsule) return box;
  // A capsule is a rectangle with round corners, and an ellipse is one that is all corners.
  const least = Math.min(size.x, size.y);
  const radius = object.ellipse ? { x: size.x / 2, y: size.y / 2 } : { x: least / 2, y: least / 2 };
  const depth = (point: Point, axis: "x" | "y"): number =>
    Math.max(0, 1 - Math.min(point[axis], size[axis] - point[axis]) / radius[axis]);
  return { ...box, contains: (point) => box.contains(point) && depth(point, "x") ** 2 + depth(point, "y") ** 2 <= 1 };
}

/** It includes its left and upper edges, so that two rectangles side by side share no centre and miss none. */
function rectangle({ x: left, y: top }: Point, size: Point): Shape {
  const [right, bottom] = [left + size.x, top + size.y];
  return {
    corners: [left, right].flatMap((x) => [top, bottom].map((y) => ({ x, y }))),
    contains: ({ x, y }) => x >= left && x < right && y >= top && y < bottom,
  };
}

/** XML has "0,0 16,0 16,16" where JSON has a list. The inside is found by the even-odd rule. */
function polygon(points: unknown): Shape | null {
  const pairs = typeof points === "string" ? points.trim().split(/\s+/, MOST_CORNERS + 1) : null;
  checkLimit("the polygon has", pairs?.length ?? 0, "corners", MOST_CORNERS, "fileParts");
  const list = pairs?.map((pair) => pair.split(",", 2)).map(([x, y]) => ({ x, y }));
  const corners = (list ?? checkObjects(points, "its polygon")).map(pointOf);
  function contains({ x, y }: Point): boolean {
    let isInside = false;
    let from = corners[corners.length - 1];
    for (const to of corners) {
      const crossesRow = from.y <= y !== to.y <= y;
      if (crossesRow && x < from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y)) isInside = !isInside;
      from = to;
    }
    return isInside;
  }
  return corners.length < 3 ? null : { corners, contains };
}

function pointOf({ x = 0, y = 0 }: Fields): Point {
  return { x: parseNumber(x, "an x"), y: parseNumber(y, "a y") };
}

function sizeOf({ width = 0, height = 0 }: Fields): Point {
  return { x: parseNumber(width, "its width"), y: parseNumber(height, "its height") };
}
