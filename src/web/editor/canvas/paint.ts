// Paints marks on the canvas.
import type { Frame } from "../../../formats/marks/frame.js";
import type { Figure, Label, Mark, Shape } from "../../../formats/marks/shapes.js";
import type { Theme } from "./theme.js";

/** A canvas is slow to paint a path of thousands of parts, and also thousands of paths. */
const SHAPES_PER_PATH = 16;

export interface CanvasFrame extends Frame {
  readonly colours: Theme;
}

export function paint(context: CanvasRenderingContext2D, marks: readonly Mark[]): void {
  context.save();
  context.lineCap = context.lineJoin = "round";
  context.textAlign = "center";
  context.textBaseline = "middle";
  for (const mark of marks) {
    context.globalAlpha = mark.opacity ?? 1;
    if ("shapes" in mark) paintFigure(context, mark);
    else if ("text" in mark) paintLabel(context, mark);
    else {
      context.fillStyle = mark.colour;
      for (const { x, y } of mark.dots) context.fillRect(x - mark.side / 2, y - mark.side / 2, mark.side, mark.side);
    }
  }
  context.restore();
}

function paintFigure(context: CanvasRenderingContext2D, { shapes, fill, stroke, width = 1, dash = [] }: Figure): void {
  if (fill) context.fillStyle = fill;
  if (stroke) context.strokeStyle = stroke;
  context.lineWidth = width;
  context.setLineDash(dash);
  for (let first = 0; first < shapes.length; first += SHAPES_PER_PATH) {
    context.beginPath();
    for (const shape of shapes.slice(first, first + SHAPES_PER_PATH)) addShape(context, shape);
    if (fill) context.fill();
    if (stroke) context.stroke();
  }
}

function addShape(path: CanvasPath, shape: Shape): void {
  if ("points" in shape) shape.points.forEach(({ x, y }, index) => (index ? path.lineTo(x, y) : path.moveTo(x, y)));
  else if ("control" in shape) {
    path.moveTo(shape.from.x, shape.from.y);
    path.quadraticCurveTo(shape.control.x, shape.control.y, shape.to.x, shape.to.y);
  } else {
    const { centre, radius, corner } = shape;
    path.roundRect(centre.x - radius, centre.y - radius, 2 * radius, 2 * radius, corner);
  }
}

function paintLabel(context: CanvasRenderingContext2D, { text, centre, size, colour, isBold, maxWidth }: Label): void {
  context.font = `${isBold ? 700 : 500} ${Math.round(size)}px system-ui, sans-serif`;
  context.fillStyle = colour;
  context.fillText(text, centre.x, centre.y + 1, maxWidth);
}
