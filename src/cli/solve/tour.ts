// `solve --tour`: visits every target, and prints the tour in words or as JSON.
import { countOf } from "../../core/board/values.js";
import { PathboardError } from "../../core/errors.js";
import { formatMessage } from "../../core/message.js";
import { samePoint } from "../../core/point.js";
import type { TourPhase } from "../../core/tours/limits.js";
import { solveTour, unpackTour } from "../../core/tours/solve-tour.js";
import type { Tour } from "../../core/tours/types.js";
import type { Writer } from "../../formats/output.js";
import { drawBoard } from "./drawing.js";
import { saveFile } from "./files.js";
import { asFlag, type Flags } from "./flags.js";
import { checkPath, type Problem } from "./problem.js";
import { withProgress } from "./progress.js";
import { type Answer, describeLength, describeSteps, withMetres } from "./report.js";
import { findScreen, ignoreClosedPipe, print } from "./terminal.js";

const LABELS: Readonly<Record<TourPhase, string>> = {
  stops: "Checking the stops",
  distances: "Measuring the distances",
  order: "Choosing the order",
  legs: "Finding the routes",
};

/** `draw` is the writer for --out. */
export async function runTour(problem: Problem, flags: Flags, draw: Writer | null): Promise<void> {
  const { board } = problem;
  const tour = await findTour(problem, flags);
  checkPath(problem, tour.path, flags);
  const stops = tour.order.map((stop) => board.targets[stop]);
  if (draw !== null && flags.out !== undefined) {
    const picture = await withProgress("Saving", board.width * board.height, () => draw(board, tour.path, { stops }));
    await saveFile(flags.out, picture);
  }
  process.exitCode = tour.state === "SOLVED" ? 0 : 1;
  const lines = flags.json
    ? [JSON.stringify(withMetres(problem, tour))]
    : [...drawBoard(board, tour.path, findScreen(), stops), ...describeTour(problem, tour, flags)];
  await print(lines).catch(ignoreClosedPipe);
}

async function findTour({ board, router, within }: Problem, flags: Flags): Promise<Tour> {
  const { start, targets } = board;
  const stops = targets.map((target) => ({ target, within, inSight: flags.inSight }));
  const input = { start, stops, end: flags.return ? start : null, keepOrder: flags.keepOrder };
  const phases = Object.keys(LABELS);
  // Choosing the order of many stops takes seconds on the smallest board.
  const size = stops.length * Math.max(board.width * board.height, 5000);
  try {
    const tour = await withProgress(Object.values(LABELS), size, (show) =>
      solveTour(router.view, input, (phase, share) => show(phases.indexOf(phase), share)),
    );
    return unpackTour(tour);
  } catch (error) {
    if (!(error instanceof PathboardError)) throw error;
    throw new PathboardError(error.code, formatMessage(error.parts, asFlag), error);
  }
}

function describeTour(problem: Problem, tour: Tour, flags: Flags): string[] {
  const { board, notation, metres } = problem;
  if (tour.state !== "SOLVED") return [`No tour: ${describeFailure(problem, tour, flags)} (UNREACHABLE)`];
  const { order, legs, optimal } = tour;
  const measure = (part: Answer): string =>
    (metres === null ? "" : `${describeLength(problem, part.path)}, `) + describeSteps(part);

  const lines = legs.map((leg, index) => {
    if (index === order.length) return `Back to ${notation(board.start)}: ${measure(leg)}`;
    const [target, arrival] = [board.targets[order[index]], leg.path[leg.path.length - 1]];
    const place = notation(target) + (samePoint(target, arrival) ? "" : ` from ${notation(arrival)}`);
    return `${String(index + 1).padStart(String(order.length).length)}. ${place}: ${measure(leg)}`;
  });
  const quality = flags.keepOrder ? "the order given" : optimal ? "the best order" : "the best order found";
  return [...lines, `${measure(tour)}, ${countOf(order.length, "stop")} in ${quality}`];
}

function describeFailure({ board, notation }: Problem, { unreachable }: Tour, flags: Flags): string {
  if (unreachable.length === 0) {
    return `each target can be reached, but not all ${flags.keepOrder ? "in this order" : "in one tour"}`;
  }
  const squares = unreachable.map((stop) => notation(board.targets[stop])).join(" ");
  return flags.return ? `no round trip from the start reaches ${squares}` : `the start cannot reach ${squares}`;
}
