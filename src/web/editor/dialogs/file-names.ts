// How a board's name becomes a file's name, and back.

/** A board may be named after the file that it came from. Any other dot is part of its name, as in "Level v1.2". */
const MAP_EXTENSION = /\.(txt|csv|tsv|json|map|xlsx|npy|tm[xj]|ldtkl?|ya?ml|png|pgm|jpe?g|gif|bmp|svg)$/i;
const ANY_EXTENSION = /(?<=.)\.[a-z][a-z\d]{0,4}$/i;
/** File systems refuse these, or browsers replace them. */
const UNFIT = /[\\/:*?"<>|~\p{C}]/gu;
/** At four bytes a character, this leaves room for an extension in the 255 bytes that a file's name may have. */
const LONGEST_STEM = 60;

/** `ending` is added as it is: ".json", or " plan.svg". */
export function fileNameOf(board: { readonly id: string; readonly name: string | null }, ending: string): string {
  const characters = Array.from((board.name ?? "").replace(MAP_EXTENSION, "").replace(UNFIT, "_"));
  const stem = characters.slice(0, LONGEST_STEM).join("");
  return (stem.replace(/^[\s.]+/, "").trimEnd() || `board-${board.id}`) + ending;
}

export function boardNameOf(fileName: string): string {
  return fileName.replace(ANY_EXTENSION, "");
}
