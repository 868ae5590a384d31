// One race on one map, in a process of its own. What the engine learns from one map, such as which objects live long,
// can make a contender ten times slower on the next.
import { generateWarmUpMap, openMap } from "./maps.js";
import { runHeat } from "./race.js";
import { listRaces } from "./races.js";

export interface HeatOrder {
  readonly isQuick: boolean;
  readonly race: number;
  readonly map: string;
  readonly folder?: string;
}

const order: HeatOrder = JSON.parse(process.argv[2]);
const race = listRaces(order.isQuick)[order.race];
runHeat({ ...race, routes: 10, allowanceMs: 30 }, generateWarmUpMap());
console.log(JSON.stringify(runHeat(race, openMap(order.map, order.folder))));
