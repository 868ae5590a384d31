// Reads any map file. Each reader and its packages are loaded only when a file needs them.
import { isGiven } from "../../core/board/values.js";
import { badField, badInput } from "../../core/errors.js";
import { listTerms, msg } from "../../core/message.js";
import {
  MAP_OPTIONS,
  type MapChoices,
  type MapFile,
  type MapHost,
  type MapKind,
  type MapOptions,
  type MapResult,
  NO_CHOICES,
  type Table,
  tableFormat,
} from "./kind.js";

const KIND_NAMES: Record<MapKind, string> = {
  tiled: "a Tiled map",
  ldtk: "an LDtk project",
  image: "an image",
  ros: "a ROS map",
};

export async function readMapFile(file: MapFile, options: MapOptions, host: MapHost = {}): Promise<MapResult> {
  checkOptionsApply(file.kind, options);
  switch (file.kind) {
    case "tiled":
      return (await import("./tiled.js")).readTiled(file.text, options, host);
    case "ldtk":
      return (await import("./ldtk.js")).readLdtk(file.text, options, host);
    case "ros": {
      const [{ listRosChoices, readRosMap }, { loadDecoder }] = await Promise.all([
        import("./ros.js"),
        import("./image.js"),
      ]);
      const bytes = host.readBytes?.(listRosChoices(file.text).files[0]);
      return readRosMap(file.text, options, { readBytes: bytes && (() => bytes) }, bytes && (await loadDecoder(bytes)));
    }
    case "image": {
      const { loadDecoder, readImage } = await import("./image.js");
      return readImage(file.bytes, options, host, await loadDecoder(file.bytes));
    }
  }
}

/** Null unless the file is a spreadsheet or an array. */
export async function readTable(bytes: Uint8Array): Promise<Table | null> {
  switch (tableFormat(bytes)) {
    case "xlsx":
      return (await import("./xlsx.js")).readXlsx(bytes);
    case "npy":
      return (await import("./npy.js")).readNpy(bytes);
    case "xls":
      throw badInput(
        "the file is an old or encrypted Office file, such as .xls; save it as .xlsx or CSV, with no password",
      );
    case undefined:
      return null;
  }
}

export async function listMapChoices(file: MapFile, host: MapHost = {}): Promise<MapChoices> {
  switch (file.kind) {
    case "tiled":
      return (await import("./tiled.js")).listTiledChoices(file.text, host);
    case "ldtk":
      return (await import("./ldtk.js")).listLdtkChoices(file.text);
    case "ros":
      return (await import("./ros.js")).listRosChoices(file.text);
    case "image":
      return NO_CHOICES;
  }
}

function checkOptionsApply(kind: MapKind, options: MapOptions): void {
  const allowed: readonly (keyof MapOptions)[] = MAP_OPTIONS[kind];
  for (const option of Object.keys(options) as (keyof MapOptions)[]) {
    if (allowed.includes(option) || !isGiven(options[option])) continue;
    throw badField(option, msg`does not apply to ${KIND_NAMES[kind]}, which takes ${listTerms(allowed)}`);
  }
}
