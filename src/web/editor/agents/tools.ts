// The tools of the Agents view, and the choice of an agent by pointing at it.
import type { Board } from "../../../core/board/board.js";
import { type Point, samePoint } from "../../../core/point.js";
import { squareAtPosition } from "../canvas/camera.js";
import type { Drag } from "../canvas/tools.js";
import { notify, useEditor } from "../model/state.js";
import { useClock } from "./clock.js";
import { changeAgents, removeAgent } from "./edits.js";
import { findAgent, whyNotPlace } from "./placement.js";
import { agentsOf, pathsOf, useAgents } from "./state.js";

function agentAt(board: Board, square: Point): number | null {
  const state = useAgents.getState();
  return findAgent(board, agentsOf(state), pathsOf(state, board), Math.round(useClock.getState().time), square);
}

/** Chooses the agent at each square that is pointed at, until the function that it returns is called. */
export function followPointer(): () => void {
  return useEditor.subscribe(({ board, pointed }, old) => {
    if (pointed !== old.pointed) useAgents.setState({ chosen: board && pointed && agentAt(board, pointed) });
  });
}

/** An agent is one drag, or a click on its start and then on its target. A second click on the start cancels it. */
export function dragAgent(board: Board, pressed: Point): Drag {
  const whyNot = (end: "start" | "target", square: Point): string | null =>
    whyNotPlace(board, agentsOf(useAgents.getState()), end, square);
  const earlier = useEditor.getState().linkStart;
  const start = earlier ?? pressed;
  const badStart = whyNot("start", start);
  useEditor.setState({ linkStart: badStart === null ? start : null });
  let target = pressed;
  return {
    moveTo: (position) => (target = squareAtPosition(board.movement, position)),
    finish() {
      const isClick = samePoint(start, target);
      // A finger cannot hover, so a click on an agent of a plan, or on a start, only points at it.
      const agent = isClick ? agentAt(board, start) : null;
      const state = useAgents.getState();
      const onlyPoints = agent !== null && (state.placed === null || samePoint(state.placed[agent].start, start));
      if (isClick && (earlier !== null || onlyPoints)) return useEditor.setState({ linkStart: null });
      const problem = badStart ?? (isClick ? null : whyNot("target", target));
      if (problem !== null) return notify(problem);
      // Escape, or another tool, may have cancelled the drag.
      if (isClick || useEditor.getState().linkStart === null) return;
      useEditor.setState({ linkStart: null });
      changeAgents((agents) => [...agents, { start, target }]);
    },
  };
}

export function pressToRemove(board: Board, square: Point): Drag {
  const agent = agentAt(board, square);
  if (agent === null) notify("There is no agent on this square. Choose an agent, or its target, to remove it.");
  else removeAgent(agent);
  return { moveTo: () => undefined };
}
