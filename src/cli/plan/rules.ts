// The solver refuses unsuitable rules with the profile that would do. The command has flags in place of a profile.
import type { BoardMap } from "../../core/board/board.js";
import { badInput } from "../../core/errors.js";
import { isLargeAgent } from "../../core/graph/agent.js";
import { type Message, msg, option } from "../../core/message.js";
import { whyUnsuitable } from "../../core/plans/objection.js";

export function checkRules(map: BoardMap): void {
  const cause = whyUnsuitable(map);
  if (cause === null) return;
  const changes = listChanges(map).map((change, index): Message => [index === 0 ? "" : ", and ", change]);
  throw badInput(msg`${cause}; to plan on this map, give ${changes}`);
}

function listChanges(map: BoardMap): Message[] {
  const { movement, corners, turnCost, agentSize, squareCost, links } = map;
  const changes: (Message | false)[] = [
    movement === "OCTILE" && msg`${option("movement", "KING")} ${option("corners", corners ?? undefined)}`,
    Boolean(turnCost) && option("turnCost", "0"),
    isLargeAgent(map) && (agentSize === null ? option("agentRadius", "0") : option("agentSize", "1")),
    // Which flags set the costs depends on the kind of file.
    squareCost === null && "every open square the same cost",
    links.some(({ cost }) => cost !== (squareCost ?? links[0].cost)) && "every link the cost of a square",
  ];
  return changes.filter((change) => change !== false);
}
