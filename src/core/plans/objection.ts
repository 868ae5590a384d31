// A plan counts time steps, so it needs moves of one cost, and agents of one square.
import { type BoardMap, whyMovesDiffer } from "../board/board.js";
import { badInput, type PathboardError } from "../errors.js";
import { isLargeAgent } from "../graph/agent.js";
import { type Meanings, meaningsOf } from "../graph/recode.js";
import { type Message, msg, term } from "../message.js";

/** A message names no more symbols than this. */
const MOST_SYMBOLS = 12;

/** Why these rules allow no plan, with the profile that would allow one. Null if they do. */
export function findObjection(map: BoardMap, meanings: Meanings = meaningsOf(map)): PathboardError | null {
  const difference = whyMovesDiffer(map);
  if (difference === null && !isLargeAgent(map)) return null;
  const size = map.agentSize === null ? "agentRadius" : "agentSize";
  const cause =
    difference === null
      ? msg`a plan needs agents of one square, and ${term(size)} is ${map[size] ?? 1}`
      : msg`a plan needs moves that all cost the same, and they differ ${difference}`;

  const linkCosts = [...new Set(map.links.map(({ cost }) => cost))];
  if (linkCosts.length > 1) {
    return badInput(msg`${cause}; no profile can help, since the links differ in cost`, { field: "profile" });
  }
  const changes = [
    map.movement === "OCTILE" && `movement: KING, corners: ${map.corners}`,
    map.turnCost ? "turnCost: null" : false,
    isLargeAgent(map) && `${size}: null`,
    levelTerrain(map, meanings, linkCosts[0] ?? map.squareCost ?? 1),
  ].filter((change) => change !== false);
  const advice: Message = { kind: "option", name: "profile", text: `profile: {${changes.join(", ")}}` };
  return badInput(msg`${cause}; to plan on this map, give ${advice}`, { field: "profile" });
}

/** The legend under which every square has this cost, and keeps its exits and entries. */
function levelTerrain({ squareCost }: BoardMap, meanings: Meanings, cost: number): string | false {
  if (squareCost === cost) return false;
  const entries = meanings.flatMap((terrain) => {
    if (terrain === null || terrain.cost === cost) return [];
    const sides = (["exits", "entries"] as const).map((side) =>
      terrain[side] ? `, ${side}: [${terrain[side].join(", ")}]` : "",
    );
    return [`{symbol: ${JSON.stringify(terrain.symbol)}, cost: ${cost}${sides.join("")}}`];
  });
  const more = entries.length - MOST_SYMBOLS;
  return `legend: [${entries.slice(0, MOST_SYMBOLS).join(", ")}${more > 0 ? `, and the same for ${more} more symbols` : ""}]`;
}
