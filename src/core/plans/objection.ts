// A plan counts time steps, so it needs moves of one cost, and agents of one square.
import { type BoardMap, whyMovesDiffer } from "../board/board.js";
import type { NewProfile } from "../board/profile.js";
import { isRecord } from "../board/values.js";
import { badInput, type PathboardError } from "../errors.js";
import { isLargeAgent } from "../graph/agent.js";
import { type Meanings, meaningsOf } from "../graph/recode.js";
import { type Message, msg, term } from "../message.js";

/** Why these rules allow no plan, with the profile that would allow one. Null if they do. */
export function findObjection(map: BoardMap, meanings: Meanings = meaningsOf(map)): PathboardError | null {
  const cause = whyUnsuitable(map);
  if (cause === null) return null;
  const profile = suggestProfile(map, meanings);
  const advice =
    profile === null
      ? "no profile can help, since the links differ in cost"
      : `to plan on this map, give profile: ${formatLiteral(profile)}`;
  return badInput(msg`${cause}; ${advice}`, { field: "profile" });
}

export function whyUnsuitable(map: BoardMap): Message | null {
  const difference = whyMovesDiffer(map);
  if (difference !== null) return msg`a plan needs moves that all cost the same, and they differ ${difference}`;
  const size = sizeField(map);
  return isLargeAgent(map) ? msg`a plan needs agents of one square, and ${term(size)} is ${map[size] ?? 1}` : null;
}

/** The least change that makes the rules suitable. It keeps the moves that are legal. Null if there is none. */
export function suggestProfile(map: BoardMap, meanings: Meanings = meaningsOf(map)): NewProfile | null {
  const [cost = map.squareCost ?? 1, ...otherCosts] = new Set(map.links.map((link) => link.cost));
  if (otherCosts.length > 0) return null;
  const legend = meanings.flatMap((terrain) =>
    terrain === null || terrain.cost === cost ? [] : [{ ...terrain, keep: undefined, cost }],
  );
  return {
    ...(map.movement === "OCTILE" && { movement: "KING", corners: map.corners }),
    ...(Boolean(map.turnCost) && { turnCost: null }),
    ...(isLargeAgent(map) && { [sizeField(map)]: null }),
    ...(map.squareCost !== cost && { legend }),
  };
}

function sizeField({ agentSize }: BoardMap): "agentSize" | "agentRadius" {
  return agentSize === null ? "agentRadius" : "agentSize";
}

/** As GraphQL writes it. Every string but a symbol is the value of an enum. */
function formatLiteral(value: unknown, field = ""): string {
  if (Array.isArray(value)) return `[${value.map((entry) => formatLiteral(entry)).join(", ")}]`;
  if (!isRecord(value)) return field === "symbol" ? JSON.stringify(value) : String(value);
  const fields = Object.entries(value).filter(([, entry]) => entry !== undefined);
  return `{${fields.map(([name, entry]) => `${name}: ${formatLiteral(entry, name)}`).join(", ")}}`;
}
