// How the import dialog's work changes. Each source keeps its own text and options.
import type { Source, Work } from "./messages.js";

export const NO_WORK: Work = { sources: [{ id: 0, options: {} }], chosen: 0, drops: [] };

let lastId = 0;

export function sourceOf({ sources }: Work, id: number): Source {
  return sources.find((source) => source.id === id) ?? sources[0];
}

export function isBlank({ file, text }: Source): boolean {
  return file === undefined && !text?.trim();
}

export function addText({ sources }: Work, text: string): Work {
  return { sources: [...sources, { id: ++lastId, text, options: {} }], chosen: lastId, drops: [] };
}

export function addFiles(work: Work, files: readonly File[]): Work {
  const sources = [...work.sources];
  const drop = files.map((file) => {
    const earlier = work.sources.findLast((source) => source.file?.name === file.name);
    if (earlier?.file?.size === file.size && earlier.file.lastModified === file.lastModified) return earlier.id;
    // A file that was corrected and given again is read as before.
    sources.push({ id: ++lastId, file, options: earlier?.options ?? {} });
    return lastId;
  });
  return { ...work, sources, drops: [...work.drops, drop] };
}

/** Makes it the source to import, with these changes. */
export function choose({ sources }: Work, id: number, changes: Partial<Source> = {}): Work {
  return { sources: sources.map((each) => (each.id === id ? { ...each, ...changes } : each)), chosen: id, drops: [] };
}

/** A different name for each source that is not blank, by its id. */
export function nameSources({ sources }: Work): Map<number, string> {
  const counts = new Map<string, number>();
  const names = new Map<number, string>();
  for (const source of sources.filter((each) => !isBlank(each))) {
    const name = source.file?.name ?? "Your text";
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    names.set(source.id, count === 1 ? name : `${name} (${count})`);
  }
  return names;
}
