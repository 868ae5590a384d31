// The picture of an import, with the squares of one symbol marked on it.
import { useMemo, type ReactNode } from "react";
import { countOf } from "../../../../core/board/values.js";
import { extentOf, positionOf } from "../../../../formats/marks/frame.js";
import { MOVEMENT_NAMES } from "../../model/names.js";
import { Picture as Image } from "../modal.js";
import type { Picture, Preview, Symbols } from "./messages.js";

/** On a larger map, a mark stands for a block of squares, so that a single square can still be seen. */
const MOST_MARKS_ACROSS = 100;

export function Figure({ preview, marked }: { preview: Preview; marked: string | null }): ReactNode {
  const { picture, symbols, result } = preview;
  const outline = useMemo(() => {
    const index = symbols?.list.find(({ symbol }) => symbol === marked)?.index;
    return picture && symbols && index !== undefined ? outlineSquares(picture, symbols, index) : null;
  }, [picture, symbols, marked]);
  const size = result?.board ?? symbols;
  if (!picture || !size) return null;
  return (
    <figure>
      <Image svg={picture.svg} alt={result ? "The board that will be imported" : "The file's symbols, in colours"} />
      {outline !== null && (
        <svg
          viewBox={`0 0 ${picture.layout.width} ${picture.layout.height}`}
          role="img"
          aria-label={`The squares of ${marked}`}
        >
          <path d={outline} />
        </svg>
      )}
      <figcaption className="hint" aria-live="polite">
        {size.width}×{size.height}
        {result && ` · ${MOVEMENT_NAMES[result.board.movement]}`}
        {result?.route && ` · ${result.route.steps === null ? "no route" : countOf(result.route.steps, "step")}`}
      </figcaption>
    </figure>
  );
}

/** An SVG path with a rectangle for each square, or block of squares, that has the symbol. */
function outlineSquares({ layout, movement }: Picture, { width, height, squares }: Symbols, index: number): string {
  const side = Math.ceil(Math.max(width, height) / MOST_MARKS_ACROSS);
  const extent = extentOf({ width, height, movement });
  const [scaleX, scaleY] = [layout.area.width / extent.width, layout.area.height / extent.height];
  const hasSymbol = (left: number, top: number): boolean => {
    const [right, bottom] = [Math.min(width, left + side), Math.min(height, top + side)];
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) if (squares[y * width + x] === index) return true;
    }
    return false;
  };
  let path = "";
  for (let y = 0; y < height; y += side) {
    for (let x = 0; x < width; x += side) {
      if (!hasSymbol(x, y)) continue;
      const centre = positionOf(movement, { x, y });
      const [left, top] = [layout.margin + (centre.x - 0.5) * scaleX, layout.margin + (centre.y - 0.5) * scaleY];
      path += `M${left} ${top}h${side * scaleX}v${side * scaleY}h${-side * scaleX}z`;
    }
  }
  return path;
}
