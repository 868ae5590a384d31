// Converts Tiled's XML formats (.tmx and .tsx) to the shape of its JSON formats, so that one reader checks both.
// https://doc.mapeditor.org/en/stable/reference/tmx-map-format/
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { badInput } from "../../core/errors.js";
import { type Fields, reasonOf } from "./checks.js";

interface Element {
  readonly tag: string;
  readonly attributes: Fields;
  readonly children: readonly Element[];
  /** For <data> and <chunk>, this is the unparsed content, tags included. */
  readonly text: string;
}

/** A node as fast-xml-parser gives it: `{ tag: children, ":@": attributes }` or `{ "#text": text }`. */
type ParsedNode = Record<string, unknown>;

const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);
const NUMBER_ATTRIBUTES = new Set(["width", "height", "x", "y", "firstgid", "id"]);
const PREDEFINED_ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

/** The root element, as the JSON format would have it. Its tag is the `type`. */
export function parseTiledXml(text: string): Fields {
  if (text.includes("<!ENTITY")) throw badInput("the XML declares an entity, which a Tiled file never does");
  const validity = XMLValidator.validate(text);
  if (validity !== true) {
    const { msg, line } = validity.err;
    throw badInput(`the XML is damaged or incomplete: ${reasonOf(msg.replace(/\s+/g, " "))}`, { position: { line } });
  }
  const root = parseElements(text, "data").at(0);
  if (root === undefined) throw badInput("the XML has no element");
  if (root.tag === "tileset") return { ...toTileset(root), type: root.tag };
  const tilesets = childrenOf(root, "tileset").map(toTileset);
  return { ...root.attributes, type: root.tag, tilesets, layers: toLayers(root) };
}

function toTileset(tileset: Element): Fields {
  const tiles = childrenOf(tileset, "tile").map((tile) => ({
    id: tile.attributes.id,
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
    return { name: "", ...layer.attributes, ...(data && toData(data)), type, layers: toLayers(layer) };
  });
}

/** The tiles stay text, to be decoded only if the layer is used. JSON has no "xml" encoding. */
function toData({ attributes: { encoding = "xml", compression }, text }: Element): Fields {
  const content = decodeReferences(text.replace(/<!--[^]*?(-->|$)|<!\[CDATA\[|\]\]>/g, ""));
  if (!content.includes("<chunk")) return { encoding, compression, data: content };
  const chunks = parseElements(content, "chunk").map((chunk) => ({ ...chunk.attributes, data: chunk.text }));
  return { encoding, compression, chunks };
}

function childrenOf({ children }: Element, tag: string): Element[] {
  return children.filter((child) => child.tag === tag);
}

/** The content of `unparsedTag` stays text, since an object for each tile would take too much memory. */
function parseElements(xml: string, unparsedTag: string): Element[] {
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: "",
    ignoreDeclaration: true,
    ignorePiTags: true,
    parseTagValue: false,
    processEntities: false,
    trimValues: false,
    stopNodes: [`..${unparsedTag}`],
  });
  try {
    return toElements(parser.parse(xml) as ParsedNode[]);
  } catch (error) {
    throw badInput(`the XML is damaged or incomplete: ${reasonOf(error)}`);
  }
}

function toElements(nodes: readonly ParsedNode[]): Element[] {
  return nodes.flatMap(({ ":@": given = {}, ...node }) => {
    const [[tag, content]] = Object.entries(node);
    if (tag === "#text") return [];
    const children = content as ParsedNode[];
    const attributes = Object.entries(given as Record<string, string>).map(([name, value]): [string, unknown] => [
      name,
      NUMBER_ATTRIBUTES.has(name) && /^-?\d+$/.test(value) ? Number(value) : decodeReferences(value),
    ]);
    const text = children.map((child) => (child["#text"] as string | undefined) ?? "").join("");
    return { tag, attributes: Object.fromEntries(attributes), children: toElements(children), text };
  });
}

/** Decodes `&amp;` and `&#10;`. Each stands for one character, so the text cannot grow. */
function decodeReferences(text: string): string {
  return text.replace(/&(lt|gt|amp|quot|apos|#\d{1,6}|#x[\da-fA-F]{1,5});/g, (_, name: string) =>
    name.startsWith("#") ? String.fromCodePoint(Number(`0${name.slice(1)}`)) : PREDEFINED_ENTITIES[name],
  );
}
