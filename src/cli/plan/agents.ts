// The agents of `plan`: from --agent, from a file, or at random.
import type { Size } from "../../core/board/board.js";
import { countOf } from "../../core/board/values.js";
import { badInput, namedError } from "../../core/errors.js";
import { formatCount } from "../../core/limits.js";
import { randomAgents } from "../../core/plans/random-agents.js";
import type { Agent } from "../../core/plans/types.js";
import type { Point } from "../../core/point.js";
import type { MoveGraph } from "../../core/graph/move-graph.js";
import { decodeText } from "../../formats/decode.js";
import type { MapFrame } from "../../formats/maps/kind.js";
import { readBytes } from "../solve/files.js";
import { badFlag } from "../solve/flags.js";
import { parsePointInMetres, parseSquare } from "../solve/notation.js";
import { printable } from "../solve/terminal.js";
import { type ListedAgent, readAgents } from "./file/read.js";
import { parseCount, type PlanFlags } from "./flags.js";

/** About 80,000 lines of a scenario, which is more agents than the limit on memory allows. */
const MAX_FILE_BYTES = 5e6;

export interface AgentSource {
  /** The squares that were typed in flags. */
  readonly typed: readonly string[];
  /** Where the user gave an agent, for a message. */
  readonly nameOf: (agent: number) => string;
  /** The agents, once the map is known. `metres` is its frame under --metres. */
  readonly place: (graph: MoveGraph, metres: MapFrame | null) => Agent[];
}

/** Checks all that can be checked without the map. */
export async function openAgents(flags: PlanFlags, seed: number): Promise<AgentSource> {
  const { agent, agents, count, random } = flags;
  if (count !== undefined && agents === undefined) {
    throw badInput(
      "--count takes the first agents of a file, and needs --agents FILE; for random agents, give --random N",
    );
  }
  if (agent !== undefined) return fromFlags(agent);
  if (agents !== undefined) return fromFile(agents, flags);
  if (random !== undefined) return atRandom(parseCount("--random", random), seed);
  throw badInput("there are no agents; give --agent '0,0 5,3' for each, or --agents FILE, or --random N");
}

function fromFlags(texts: readonly string[]): AgentSource {
  const pairs = texts.map((text) => {
    const squares = text.match(/\([^()]*\)|[^\s,()]+(?:\s*,\s*[^\s,()]+)*/g) ?? [];
    if (squares.length !== 2) throw badFlag("--agent", text, "a start and a target in one pair of quotes: '0,0 5,3'");
    return squares;
  });
  return {
    typed: pairs.flat(),
    nameOf: (agent) => `--agent '${printable(texts[agent])}'`,
    place: ({ map }, metres) =>
      pairs.map((squares) => {
        const [start, target] = squares.map((text) => locate("--agent", text, map, metres));
        return { start, target };
      }),
  };
}

function locate(name: string, text: string, size: Size, metres: MapFrame | null): Point {
  return metres === null ? parseSquare(name, text, () => size) : parsePointInMetres(name, text, metres, size);
}

async function fromFile(file: string, flags: PlanFlags): Promise<AgentSource> {
  const name = file === "-" ? "standard input" : printable(file);
  const count = flags.count === undefined ? undefined : parseCount("--count", flags.count);
  const all = await readFile(file, name, flags);
  if (count !== undefined && count > all.length) {
    throw badInput(`--count is ${formatCount(count)}, but ${name} has only ${countOf(all.length, "agent")}`);
  }
  const listed = all.slice(0, count);
  const nameOf = (agent: number): string => `line ${listed[agent].line} of ${name}`;
  const place = ({ map }: MoveGraph, metres: MapFrame | null): Agent[] =>
    listed.map(({ mapSize, ...ends }, agent) => {
      if (mapSize !== null && (mapSize.width !== map.width || mapSize.height !== map.height)) {
        const [theirs, ours] = [mapSize, map].map(({ width, height }) => `${width}×${height}`);
        throw badInput(`the map is ${ours}, but ${nameOf(agent)} is for a map of ${theirs}`);
      }
      // A scenario always counts squares.
      const toSquare = (end: keyof Agent): Point =>
        metres === null || mapSize !== null
          ? ends[end]
          : locate(`${nameOf(agent)}: ${end}`, `${ends[end].x},${ends[end].y}`, map, metres);
      return { start: toSquare("start"), target: toSquare("target") };
    });
  return { typed: [], nameOf, place };
}

async function readFile(file: string, name: string, { encoding, metres = false }: PlanFlags): Promise<ListedAgent[]> {
  const bytes = await readBytes(file, MAX_FILE_BYTES);
  const warn = (message: string): void => console.error(`pathboard: warning: ${name}: ${message}`);
  try {
    return readAgents(await decodeText(bytes, encoding), { inMetres: metres, warn });
  } catch (error) {
    throw namedError(name, error);
  }
}

function atRandom(count: number, seed: number): AgentSource {
  return {
    typed: [],
    nameOf: (agent) => `random agent ${agent}`,
    place: (graph) => randomAgents(graph, count, seed),
  };
}
