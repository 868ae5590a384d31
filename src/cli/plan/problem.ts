// The checked question that `plan` answers.
import type { BoardMap } from "../../core/board/board.js";
import type { NewBoard } from "../../core/board/input.js";
import { isGiven } from "../../core/board/values.js";
import { badInput, fromErrorData, PathboardError, toErrorData } from "../../core/errors.js";
import type { MoveGraph } from "../../core/graph/move-graph.js";
import { formatMessage, type Mention } from "../../core/message.js";
import { LOCAL_PLAN_LIMITS } from "../../core/plans/limits.js";
import { checkPlan, checkSuitable, type PlanQuestion } from "../../core/plans/question.js";
import type { Agent } from "../../core/plans/types.js";
import { createRouter } from "../../core/router.js";
import { defineBoard } from "../../formats/define.js";
import type { MapFrame } from "../../formats/maps/kind.js";
import { asFlag } from "../solve/flags.js";
import { readInput, type Warn } from "../solve/input.js";
import { chooseNotation, metreNotation, type Notation } from "../solve/notation.js";
import { type AgentSource, openAgents } from "./agents.js";
import { parseSearchFlags, type PlanFlags } from "./flags.js";
import { checkRules } from "./rules.js";

export interface PlanProblem {
  readonly map: BoardMap;
  readonly graph: MoveGraph;
  readonly agents: readonly Agent[];
  readonly question: PlanQuestion;
  /** The ROS map's frame, if --metres is given. */
  readonly metres: MapFrame | null;
  readonly notation: Notation;
}

const AGENT_FIELD = /^agents\[(\d+)\]\.(start|target)/;

export async function readPlanProblem(file: string | undefined, flags: PlanFlags): Promise<PlanProblem> {
  if (file === "-" && flags.agents === "-") throw badInput("the map and --agents cannot both be standard input");
  const options = parseSearchFlags(flags);
  const source = await openAgents(flags, options.seed);
  return readInput(file, { ...flags, out: undefined, mapOnly: true }, ({ newBoard, metres }, warn) => {
    const map = defineMap(newBoard, warn);
    checkRules(map);
    const { view } = createRouter(map);
    const graph = checkSuitable(view);
    const notation = metres === null ? chooseNotation(map, source.typed) : metreNotation(metres);
    try {
      const agents = source.place(graph, metres);
      const question = checkPlan(view, { agents, ...options }, LOCAL_PLAN_LIMITS);
      return { map, graph, agents, question, metres, notation };
    } catch (error) {
      throw error instanceof PathboardError ? nameAgents(error, source) : error;
    }
  });
}

/** The map's own ends and bounds are no part of a plan. */
function defineMap(newBoard: NewBoard, warn: Warn): BoardMap {
  const unused = { start: null, target: null, targets: null, maxSteps: null, maxCost: null };
  // Naming the default avoids the advice to read a Moving AI map as octile, which a plan would refuse.
  const isDefault = isGiven(newBoard.grid) && !isGiven(newBoard.movement);
  return defineBoard(
    { ...newBoard, ...unused, ...(isDefault && { movement: "ORTHOGONAL" }), mapOnly: true },
    undefined,
    warn,
  );
}

/** Names an agent by its flag or its line, in place of `agents[3]`. */
function nameAgents(error: PathboardError, { nameOf }: AgentSource): PathboardError {
  function reword(mention: Mention): string {
    const [, agent, end] = AGENT_FIELD.exec(mention.text) ?? [];
    if (agent === undefined) return mention.text === "count" ? "--random" : asFlag(mention);
    return mention.text === error.field ? `${nameOf(Number(agent))}: ${end}` : `the ${end} of ${nameOf(Number(agent))}`;
  }
  return fromErrorData({ ...toErrorData(error), parts: formatMessage(error.parts, reword) });
}
