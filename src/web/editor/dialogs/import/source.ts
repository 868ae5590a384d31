// Decodes the files that were given for an import, and finds the one to import among them.
import { describe } from "../../../../core/board/values.js";
import { badInput, PathboardError } from "../../../../core/errors.js";
import { formatCount } from "../../../../core/limits.js";
import { decodeText } from "../../../../formats/decode.js";
import { isImage, type MapFile, type MapHost, tableFormat, textMapKind } from "../../../../formats/maps/kind.js";
import { OPTION_LABELS } from "../labels.js";
import type { Source, Work } from "./messages.js";
import { isBlank, sourceOf } from "./work.js";

/** The `field` of the error for a file that a map refers to, and that was not given. */
export const MISSING_FILE = "file";

const MOST_BYTES = 256 * 2 ** 20;
const PART_EXTENSION = /\.(tsx|tsj|ldtkl)$/i;

/** What a file is likely to be. Of several that are given together, the one whose role comes first is imported. */
const ROLES = ["map", "grid", "image", "part", "unreadable"] as const;
type Role = (typeof ROLES)[number];

export type Content =
  MapFile | { readonly kind: "grid"; readonly text: string } | { readonly kind: "table"; readonly bytes: Uint8Array };

interface OpenFile {
  readonly source: Source;
  readonly bytes?: Uint8Array;
  /** An error matters only if the file turns out to be needed. */
  readonly content: Content | Error;
}

export interface OpenSource extends OpenFile {
  readonly host: MapHost;
  /** The latest of the files that have the name in this path. */
  readonly find: (path: string) => Source | undefined;
}

export async function openWork(work: Work): Promise<OpenSource> {
  let main = await open(sourceOf(work, work.chosen));
  for (const drop of work.drops) {
    const files = await Promise.all(drop.map((id) => open(sourceOf(work, id))));
    const [best] = files.sort((a, b) => ROLES.indexOf(roleOf(a)) - ROLES.indexOf(roleOf(b)));
    // What is given after a map belongs to it, unless it is plainly another board.
    if (roleOf(main) !== "map" || ["map", "grid"].includes(roleOf(best))) main = best;
  }

  const { source, content } = main;
  const mayReferToFiles = !(content instanceof Error) && ["tiled", "ldtk", "ros"].includes(content.kind);
  const others = work.sources.filter((each) => mayReferToFiles && each !== source && !isBlank(each));
  const opened = await Promise.all(others.map((each) => open(each, source.options.encoding)));
  // A map gives the path of a file, but a browser tells only its name.
  const find = (path: string): OpenFile | undefined =>
    opened.findLast((each) => each.source.file?.name.toLowerCase() === path.split(/[/\\]/).at(-1)?.toLowerCase());
  function need(path: string): OpenFile {
    const file = find(path);
    if (file !== undefined) return file;
    throw badInput(`the map needs the file ${describe(path)}; drop or choose that file too`, { field: MISSING_FILE });
  }
  const host: MapHost = {
    readBytes(path) {
      const { bytes, content } = need(path);
      if (bytes !== undefined) return bytes;
      throw content instanceof Error ? content : badInput(`${describe(path)} is text, and must be an image`);
    },
    readText(path) {
      const { content } = need(path);
      if (content instanceof Error) throw content;
      if ("bytes" in content) throw badInput(`${describe(path)} is an image or a table, and must be text`);
      return content.text;
    },
  };
  return { ...main, host, find: (path) => find(path)?.source };
}

function roleOf({ source, content }: OpenFile): Role {
  if (content instanceof Error) return "unreadable";
  const isTileset = content.kind === "tiled" && !/<map\s|"layers"\s*:|^return/.test(content.text);
  if (isTileset || PART_EXTENSION.test(source.file?.name ?? "")) return "part";
  if (content.kind === "grid" || content.kind === "table") return "grid";
  return content.kind === "image" ? "image" : "map";
}

async function open(source: Source, encoding = source.options.encoding): Promise<OpenFile> {
  const { file, text } = source;
  if (file === undefined || text !== undefined) return { source, content: classify(file?.name ?? "", text ?? "") };
  let bytes: Uint8Array | undefined;
  try {
    bytes = await readBytes(file);
    return { source, bytes, content: await decode(file.name, bytes, encoding?.trim() || undefined) };
  } catch (error) {
    return { source, bytes, content: error as Error };
  }
}

async function readBytes(file: File): Promise<Uint8Array> {
  const { name, size } = file;
  if (size > MOST_BYTES) {
    const message = `${describe(name)} has ${formatCount(size)} bytes, and the limit is ${formatCount(MOST_BYTES)}`;
    throw new PathboardError("LIMIT_EXCEEDED", message, { limit: "fileSize" });
  }
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw badInput(`${describe(name)} cannot be read; if it has been changed or moved since, give it again`);
  }
}

async function decode(name: string, bytes: Uint8Array, encoding: string | undefined): Promise<Content> {
  if (tableFormat(bytes) !== undefined) return { kind: "table", bytes };
  if (isImage(name, bytes)) return { kind: "image", bytes };
  const text = await decodeText(bytes, encoding, `“${OPTION_LABELS.encoding}”`);
  if (/^[\r\n]*$/.test(text)) throw badInput(`${describe(name)} is empty`);
  return classify(name, text);
}

function classify(name: string, text: string): Content {
  return { kind: textMapKind(name, text) ?? "grid", text };
}
