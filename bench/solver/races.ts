import {
  easystar,
  l1,
  ngraph,
  pathboardRoute,
  pathboardSolve,
  pathfindingAStar,
  pathfindingJumps,
} from "./contenders.js";
import type { Race } from "./race.js";

/** A quick run has fewer routes, less time and only the likely winner among the peers. */
export function listRaces(isQuick: boolean): Race[] {
  const cold = { isWarm: false, routes: 30, allowanceMs: 400, target: 20, pathboard: pathboardSolve };
  const races: Race[] = [
    {
      ...cold,
      title: "Cold, ORTHOGONAL",
      movement: "ORTHOGONAL",
      peers: [easystar, pathfindingAStar, pathfindingJumps, l1, ngraph],
    },
    {
      title: "Warm, ORTHOGONAL",
      movement: "ORTHOGONAL",
      isWarm: true,
      routes: 300,
      allowanceMs: 400,
      target: 1.5,
      pathboard: pathboardRoute,
      peers: [l1, easystar, pathfindingAStar, pathfindingJumps, ngraph],
    },
    { ...cold, title: "Cold, OCTILE", movement: "OCTILE", peers: [pathfindingJumps, pathfindingAStar, ngraph] },
  ];
  if (!isQuick) return races;
  return races.map((race) => ({ ...race, routes: race.routes / 3, allowanceMs: 150, peers: race.peers.slice(0, 1) }));
}
