import { Maximize, ZoomIn, ZoomOut } from "lucide-react";
import { useEffect, useEffectEvent, useMemo, useRef, useState, type ReactNode } from "react";
import { contains, type Board } from "../../../core/board/board.js";
import { samePoint, type Point } from "../../../core/point.js";
import { countOf } from "../../../core/board/values.js";
import { traceBack, UNREACHED, type Field } from "../answers/field.js";
import type { Findings } from "../answers/use-findings.js";
import { useLingering } from "../answers/use-lingering.js";
import { IconButton } from "../controls.js";
import { useEditor } from "../model/state.js";
import { describeSquare, formatCost } from "../model/words.js";
import { useShortcuts } from "../shortcuts.js";
import { centreOf } from "./camera.js";
import { listenToKeys } from "./keyboard.js";
import { listenToPointers } from "./pointer.js";
import type { Overlay, Scene } from "./scene.js";
import { createViewport, type Viewport } from "./viewport.js";

const ZOOM_STEP = 1.5;

function useScene(board: Board, findings: Findings, pointed: Point | null): Scene {
  const { field, isSearching, hasNoRoute, playback, searchSteps, closestPath, pages } = findings;
  const overtaken = findings.isCurrent ? null : (findings.outcome?.version ?? null);
  const isOutOfDate = useLingering(overtaken, overtaken === null) === findings.outcome?.version;
  const byDistance = useEditor((state) => state.view === "distance");
  const overlay = useMemo((): Overlay | null => {
    if (field === null) return null;
    return isSearching
      ? { kind: "search", field, step: playback.step }
      : { kind: byDistance ? "distance" : "reach", field };
  }, [field, isSearching, byDistance, playback.step]);

  const trace = byDistance && field !== null && pointed !== null ? traceBack(field, pointed) : [];
  const isUnderWay = isSearching && playback.step !== searchSteps.value?.length;
  const path = hasNoRoute ? (closestPath.value ?? []) : pages.path;
  const shown = isUnderWay || trace.length > 1 ? [] : path;
  return { board, overlay, path: shown, fallsShort: hasNoRoute, isOutOfDate, pointed, trace };
}

function describeDistance({ width, steps, costs }: Field, { x, y }: Point): string {
  const [count, cost] = [steps[y * width + x], costs[y * width + x]];
  if (count === UNREACHED) return "not reached";
  return `${countOf(count, "step")} from the start${cost === count ? "" : `, cost ${formatCost(cost)}`}`;
}

export function Stage({ board, findings }: { board: Board; findings: Findings }): ReactNode {
  const tool = useEditor((state) => state.tool);
  const canvas = useRef<HTMLCanvasElement>(null);
  const viewport = useRef<Viewport>(null);
  // The ref is for the next key, which may come before the next render.
  const cursor = useRef<Point>(null);
  const [lastPointed, setPointed] = useState<Point | null>(null);
  const pointed = lastPointed !== null && contains(board, lastPointed) ? lastPointed : null;
  const scene = useScene(board, findings, pointed);

  const attach = useEffectEvent((element: HTMLCanvasElement, signal: AbortSignal) => {
    const point = (square: Point | null): void => {
      if (square !== null && cursor.current !== null && samePoint(square, cursor.current)) return;
      cursor.current = square;
      setPointed(square);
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
      <canvas
        ref={canvas}
        className={tool === "pan" ? "panning" : undefined}
        tabIndex={0}
        role="application"
        aria-label={`The board, ${board.width} by ${board.height}. Arrows move the cursor, and Space uses the tool.`}
      />
      <div className="stage-foot">
        <p aria-live="polite" aria-label="Square">
          {pointed && describeSquare(board, pointed)}
          {pointed && findings.field && ` · ${describeDistance(findings.field, pointed)}`}
        </p>
        <IconButton icon={ZoomOut} label="Zoom out" keys="-" onClick={zoomOut} />
        <IconButton icon={ZoomIn} label="Zoom in" keys="+" onClick={zoomIn} />
        <IconButton icon={Maximize} label="Fit the board" keys="0" onClick={fit} />
      </div>
    </>
  );
}
