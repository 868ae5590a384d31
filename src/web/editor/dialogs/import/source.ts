// Decodes the files that were given for an import, and finds the map among them.
import { describe } from "../../../../core/board/values.js";
import { badInput, PathboardError } from "../../../../core/errors.js";
import { formatCount } from "../../../../core/limits.js";
import { decodeText } from "../../../../formats/decode.js";
import { isImage, type MapFile, type MapHost, tableFormat, textMapKind } from "../../../../formats/maps/kind.js";
import { OPTION_LABELS } from "../labels.js";
import { isNamed, type Source } from "./messages.js";

const MOST_BYTES = 256 * 2 ** 20;
/** Tilesets and levels, which belong to a map in another file. */
const PART_OF_A_MAP = /\.(tsx|tsj|ldtkl)$/i;

export type Content =
  MapFile | { readonly kind: "grid"; readonly text: string } | { readonly kind: "table"; readonly bytes: Uint8Array };

export interface OpenSource {
  readonly name: string | null;
  readonly content: Content;
  readonly host: MapHost;
}

export async function openSource({ text, files, extras }: Source, encoding: string | undefined): Promise<OpenSource> {
  const all = await Promise.all([...files, ...extras].map((file) => openFile(file, encoding)));
  const rank = ({ name, content }: OpenFile): number => {
    if (content instanceof Error || PART_OF_A_MAP.test(name)) return 2;
    return ["tiled", "ldtk", "ros"].includes(content.kind) ? 0 : 1;
  };
  const main = all
    .slice(0, files.length)
    .sort((a, b) => rank(a) - rank(b))
    .at(0);

  function find(path: string): OpenFile {
    const file = all.find((each) => isNamed(each, path));
    if (file !== undefined) return file;
    throw badInput(`the map needs the file ${describe(path)}; drop or choose that file too`);
  }
  const host: MapHost = {
    readBytes: (path) => find(path).bytes,
    readText(path) {
      const content = contentOf(find(path));
      if ("bytes" in content) throw badInput(`${describe(path)} is an image or a table, and must be text`);
      return content.text;
    },
  };
  const name = main?.name ?? null;
  return { name, host, content: main && text === undefined ? contentOf(main) : classify(name ?? "", text ?? "") };
}

interface OpenFile {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** An error matters only if the file turns out to be needed. */
  readonly content: Content | Error;
}

async function openFile(file: File, encoding: string | undefined): Promise<OpenFile> {
  const { name, size } = file;
  if (size > MOST_BYTES) {
    const message = `${describe(name)} has ${formatCount(size)} bytes, and the limit is ${formatCount(MOST_BYTES)}`;
    throw new PathboardError("LIMIT_EXCEEDED", message, { limit: "fileSize" });
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (tableFormat(bytes) !== undefined) return { name, bytes, content: { kind: "table", bytes } };
  if (isImage(name, bytes)) return { name, bytes, content: { kind: "image", bytes } };
  const content = await decodeText(bytes, encoding, `“${OPTION_LABELS.encoding}”`).then(
    (text) => (/^[\r\n]*$/.test(text) ? badInput(`${describe(name)} is empty`) : classify(name, text)),
    (error: Error) => error,
  );
  return { name, bytes, content };
}

function contentOf({ content }: OpenFile): Content {
  if (content instanceof Error) throw content;
  return content;
}

function classify(name: string, text: string): Content {
  return { kind: textMapKind(name, text) ?? "grid", text };
}
