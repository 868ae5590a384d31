// Converts Tiled's XML formats (.tmx and .tsx) to the shape of its JSON formats, so that one reader checks both.
// https://doc.mapeditor.org/en/stable/reference/tmx-map-format/
import { checkLimit, type Fields } from "./checks.js";
import { visitXml } from "./xml.js";

interface Element {
  readonly tag: string;
  readonly attributes: Fields;
  readonly children: Element[];
  text: string;
  /** The <tile> elements of <data> or <chunk>, since an object for each would take too much memory. */
  gids?: unknown[];
}

const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);
const SHAPES = ["ellipse", "capsule", "point", "polygon", "polyline", "text"];
/** Other elements are left out, with all that is in them. */
const KEPT = new Set([
  ...LAYER_TYPES.keys(),
  ...SHAPES,
  ...["tileset", "tile", "properties", "property", "data", "chunk", "object"],
]);
const NUMBER_ATTRIBUTES = new Set(["width", "height", "x", "y", "firstgid", "id"]);
/** Each takes up to about 200 bytes. An object in Tiled is an element with five attributes. */
const MOST_PARTS = 1_000_000;

/** The root element, as the JSON format would have it. Its tag is the `type`. */
export function parseTiledXml(text: string): Fields {
  const root = parseElements(text);
  if (root.tag === "tileset") return { ...toTileset(root), type: root.tag };
  const tilesets = childrenOf(root, "tileset").map(toTileset);
  return { ...root.attributes, type: root.tag, tilesets, layers: toLayers(root) };
}

function toTileset(tileset: Element): Fields {
  const tiles = childrenOf(tileset, "tile").map((tile) => ({
    ...tile.attributes,
    objectgroup: toLayers(tile).at(0),
    properties: childrenOf(tile, "properties")
      .flatMap((properties) => childrenOf(properties, "property"))
      .map(({ attributes, text }) => ({ value: text, ...attributes })),
  }));
  return { ...tileset.attributes, tiles };
}

function toLayers(parent: Element): Fields[] {
  return parent.children.flatMap((layer) => {
    const type = LAYER_TYPES.get(layer.tag);
    if (type === undefined) return [];
    const data = childrenOf(layer, "data").at(0);
    const objects = childrenOf(layer, "object").map(toObject);
    return { name: "", ...layer.attributes, ...(data && toData(data)), type, objects, layers: toLayers(layer) };
  });
}

/** A polygon's points stay text, to be read only if the layer is used. */
function toObject({ attributes, children }: Element): Fields {
  const shape = children.find(({ tag }) => SHAPES.includes(tag));
  return shape === undefined ? attributes : { ...attributes, [shape.tag]: shape.attributes.points ?? true };
}

/** Encoded tiles stay text too. */
function toData(data: Element): Fields {
  const { encoding, compression } = data.attributes;
  const tilesOf = ({ text, gids = [] }: Element): unknown => (encoding === undefined ? gids : text);
  const chunks = childrenOf(data, "chunk").map((chunk) => ({ ...chunk.attributes, data: tilesOf(chunk) }));
  return { encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: tilesOf(data) }) };
}

function childrenOf({ children }: Element, tag: string): Element[] {
  return children.filter((child) => child.tag === tag);
}

function parseElements(xml: string): Element {
  const document: Element = { tag: "", attributes: {}, children: [], text: "" };
  // The elements that are open. Null stands for one that is left out.
  const open: (Element | null)[] = [document];
  let parts = 0;
  const count = (more: number): void =>
    checkLimit("the XML has", (parts += more), "elements and attributes", MOST_PARTS, "fileParts");
  const toNumber = (text: string): unknown => (/^-?\d+$/.test(text) ? Number(text) : text);
  visitXml(xml, {
    open(tag, given) {
      const parent = open[open.length - 1];
      const isCell = tag === "tile" && (parent?.tag === "data" || parent?.tag === "chunk");
      if (isCell) (parent.gids ??= []).push(toNumber(given.gid ?? "0"));
      if (parent === null || isCell || !(KEPT.has(tag) || parent === document)) return void open.push(null);
      const entries = Object.entries(given).map(
        ([name, value]) => [name, NUMBER_ATTRIBUTES.has(name) ? toNumber(value) : value] as const,
      );
      count(1 + entries.length);
      const element = { tag, attributes: Object.fromEntries(entries), children: [], text: "" };
      parent.children.push(element);
      open.push(element);
    },
    close: () => void open.pop(),
    text(text) {
      const element = open[open.length - 1];
      if (element !== null && !element.gids && ["data", "chunk", "property"].includes(element.tag))
        element.text += text;
    },
  });
  return document.children[0];
}
