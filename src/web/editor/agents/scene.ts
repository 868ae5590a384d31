import { useMemo } from "react";
import { type Board, contains } from "../../../core/board/board.js";
import type { Paths } from "../../../core/plans/paths.js";
import type { Point } from "../../../core/point.js";
import type { Frame } from "../../../formats/marks/frame.js";
import type { Mark } from "../../../formats/marks/shapes.js";
import {
  markAgent,
  markAgentAim,
  markAgentsAt,
  markAgentTargets,
  markChosenPath,
  markFaintPaths,
} from "../../../formats/plans/marks.js";
import type { ViewScene } from "../canvas/scene.js";
import { showsEnds, useEditor } from "../model/state.js";
import { useClock } from "./clock.js";
import { agentsOf, type AgentsState, pathsOf, useAgents } from "./state.js";
import { describeAgent, describeAgents } from "./words.js";

export function useAgentsScene(board: Board, pointed: Point | null): ViewScene {
  const state = useAgents();
  const version = useEditor((editor) => editor.version);
  const newStart = useEditor((editor) => (editor.tool === "agent" ? editor.linkStart : null));
  const map = useMemo((): Board => ({ ...board, mapOnly: true }), [board]);
  const hasEnds = useEditor(showsEnds);
  const [agents, paths, { chosen }] = [agentsOf(state), pathsOf(state, board), state];

  /** An agent without a plan stays on its start. A square that is off a board that has shrunk is -1. */
  const ends = useMemo(() => {
    const numberOf = (point: Point): number => (contains(board, point) ? point.y * board.width + point.x : -1);
    return {
      starts: agents.map(({ start }) => Int32Array.of(numberOf(start))),
      targets: Int32Array.from(agents, ({ target }) => numberOf(target)),
    };
  }, [agents, board]);

  const markChosen = (frame: Frame, agent: number, all: Paths | null): Mark[] =>
    all === null ? markAgentAim(frame, agent, agents[agent]) : markChosenPath(frame, agent, all[agent]);
  const markNew = (frame: Frame, start: Point): Mark[] => [
    ...markAgentAim(frame, agents.length, { start, target: pointed ?? start }),
    ...markAgent(frame, agents.length, frame.pixelOf(start)),
  ];
  return {
    board: hasEnds ? board : map,
    headline: describeAgents(board, state),
    outOfDate: isOutOfDate(state, version) ? "plan" : null,
    aboutPointed: chosen === null ? null : describeAgent(chosen, agents[chosen], paths?.[chosen]),
    ...(newStart && { linkStart: null }),
    markUnder: (frame) => [
      ...markFaintPaths(frame, paths?.map((path, agent) => ({ agent, path })) ?? []),
      ...markAgentTargets(frame, ends.targets),
    ],
    markOver: (frame) => (chosen === null ? [] : markChosen(frame, chosen, paths)),
    moving: {
      subscribe: useClock.subscribe,
      mark: (frame) => [
        ...markAgentsAt(frame, paths ?? ends.starts, useClock.getState().time, chosen),
        ...(newStart === null ? [] : markNew(frame, newStart)),
      ],
    },
  };
}

/** Whether the board has changed since the plan on show. `version` is null while it has unsaved edits. */
export function isOutOfDate({ placed, plan }: AgentsState, version: number | null): boolean {
  return placed === null && plan !== null && plan.boardVersion !== version;
}
