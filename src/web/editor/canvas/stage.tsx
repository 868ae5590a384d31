import { History, Maximize, ZoomIn, ZoomOut } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { type Board, contains, squareAt, WALL } from "../../../core/board/board.js";
import { countOf } from "../../../core/board/values.js";
import { type Point, samePoint } from "../../../core/point.js";
import { graphOf, pathToRoot } from "../answers/field.js";
import { closes, eventAt } from "../answers/recording.js";
import type { Answers } from "../answers/use-answers.js";
import { IconButton } from "../controls.js";
import { useEditor } from "../model/state.js";
import { describeSquare, formatCost } from "../model/words.js";
import { useShortcuts } from "../shortcuts.js";
import { centreOf } from "./camera.js";
import { listenToKeys } from "./keyboard.js";
import { listenToPointers } from "./pointer.js";
import { type Overlay, useScene } from "./scene.js";
import { createViewport, type Viewport } from "./viewport.js";

const ZOOM_STEP = 1.5;

export function Stage({ board, answers }: { board: Board; answers: Answers }): ReactNode {
  const tool = useEditor((state) => state.tool);
  const canvas = useRef<HTMLCanvasElement>(null);
  const viewport = useRef<Viewport>(null);
  // The next key may come before the next render, so it reads this ref.
  const cursor = useRef<Point>(null);
  const [lastPointed, setPointed] = useState<Point | null>(null);
  const pointed = lastPointed !== null && contains(board, lastPointed) ? lastPointed : null;
  const scene = useScene(board, answers, pointed);

  const attach = useEffectEvent((element: HTMLCanvasElement, signal: AbortSignal) => {
    const point = (square: Point | null): void => {
      cursor.current = square ?? cursor.current;
      setPointed((old) => (old !== null && square !== null && samePoint(old, square) ? old : square));
    };
    viewport.current = createViewport(element, scene, signal);
    listenToPointers(element, viewport.current, point, signal);
    listenToKeys(element, viewport.current, { get: () => cursor.current, set: point }, signal);
  });
  useEffect(() => {
    const attached = new AbortController();
    if (canvas.current) attach(canvas.current, attached.signal);
    return () => attached.abort();
  }, []);
  useEffect(() => viewport.current?.show(scene));

  const zoomBy = (factor: number) => (): void => {
    const camera = viewport.current?.camera();
    viewport.current?.zoom(factor, camera && pointed ? centreOf(camera, pointed) : undefined);
  };
  const [zoomIn, zoomOut] = [zoomBy(ZOOM_STEP), zoomBy(1 / ZOOM_STEP)];
  const fit = (): void => viewport.current?.fit();
  useShortcuts({ "+": zoomIn, "=": zoomIn, "-": zoomOut, "0": fit });

  return (
    <>
      <div className="board">
        <canvas
          ref={canvas}
          className={tool === "pan" ? "panning" : undefined}
          tabIndex={0}
          role="application"
          aria-label={`The board, ${board.width} by ${board.height}. Arrows move the cursor, and Space uses the tool.`}
        />
        {scene.isOutOfDate && (
          <p className="out-of-date">
            <History size={15} />
            This path is out of date
          </p>
        )}
      </div>
      <div className="stage-foot">
        <p aria-live="polite" aria-label="Square">
          {pointed && describeSquare(board, pointed)}
          {pointed && scene.overlay && ` · ${describeInOverlay(scene.overlay, pointed)}`}
        </p>
        <IconButton icon={ZoomOut} label="Zoom out" keys="-" onClick={zoomOut} />
        <IconButton icon={ZoomIn} label="Zoom in" keys="+" onClick={zoomIn} />
        <IconButton icon={Maximize} label="Fit the board" keys="0" onClick={fit} />
      </div>
    </>
  );
}

function describeInOverlay(overlay: Overlay, point: Point): string {
  const { board } = overlay;
  const square = graphOf(board).squareAt(point);
  if (squareAt(board, point) !== WALL && !graphOf(board).isOpen(square)) return "the agent does not fit";
  if (overlay.kind === "recording") {
    const { recording, step } = overlay;
    const event = eventAt(recording, square, step);
    if (event < 0) return "not reached";
    const [g, h] = [recording.g[event], recording.h[event]];
    return `in the ${closes(recording, event) ? "closed" : "open"} set, g ${formatCost(g)}, h ${formatCost(h)}, f ${formatCost(g + h)}`;
  }
  const cost = overlay.field.costs[square];
  if (cost === Infinity) return overlay.kind === "flow" ? "no path to a target" : "not reached";
  const steps = pathToRoot(board, overlay.field, point).length - 1;
  return `${countOf(steps, "step")} ${overlay.kind === "flow" ? "to a target" : "from the start"}${cost === steps ? "" : `, cost ${formatCost(cost)}`}`;
}
