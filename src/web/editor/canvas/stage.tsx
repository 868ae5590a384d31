import { History, Maximize, ZoomIn, ZoomOut } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { type Point, samePoint } from "../../../core/point.js";
import { IconButton } from "../controls.js";
import { useEditor } from "../model/state.js";
import { describeSquare } from "../model/words.js";
import { useShortcuts } from "../shortcuts.js";
import { centreOf } from "./camera.js";
import { listenToKeys } from "./keyboard.js";
import { listenToPointers } from "./pointer.js";
import type { Scene } from "./scene.js";
import { createViewport, type Viewport } from "./viewport.js";

const ZOOM_STEP = 1.5;

export function Stage({ scene }: { scene: Scene }): ReactNode {
  const tool = useEditor((state) => state.tool);
  const canvas = useRef<HTMLCanvasElement>(null);
  const movingCanvas = useRef<HTMLCanvasElement>(null);
  const viewport = useRef<Viewport>(null);
  // The next key may come before the next render, so it reads this ref.
  const cursor = useRef<Point>(null);
  const { board, pointed } = scene;

  const attach = useEffectEvent((element: HTMLCanvasElement, moving: HTMLCanvasElement, signal: AbortSignal) => {
    const point = (square: Point | null): void => {
      cursor.current = square ?? cursor.current;
      const old = useEditor.getState().pointed;
      if (old === null || square === null || !samePoint(old, square)) useEditor.setState({ pointed: square });
    };
    viewport.current = createViewport(element, moving, scene, signal);
    listenToPointers(element, viewport.current, point, signal);
    listenToKeys(element, viewport.current, { get: () => cursor.current, set: point }, signal);
  });
  useEffect(() => {
    const attached = new AbortController();
    if (canvas.current && movingCanvas.current) attach(canvas.current, movingCanvas.current, attached.signal);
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
        <canvas ref={movingCanvas} className="moving" aria-hidden />
        {scene.outOfDate !== null && (
          <p className="out-of-date">
            <History size={15} />
            This {scene.outOfDate} is out of date
          </p>
        )}
      </div>
      <div className="stage-foot">
        <p aria-live="polite" aria-label="Square">
          {pointed && describeSquare(board, pointed)}
          {scene.aboutPointed !== null && ` · ${scene.aboutPointed}`}
        </p>
        <IconButton icon={ZoomOut} label="Zoom out" keys="-" onClick={zoomOut} />
        <IconButton icon={ZoomIn} label="Zoom in" keys="+" onClick={zoomIn} />
        <IconButton icon={Maximize} label="Fit the board" keys="0" onClick={fit} />
      </div>
    </>
  );
}
