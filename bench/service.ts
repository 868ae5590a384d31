// Measures the compiled service on throw-away servers: node --import tsx bench/service.ts [PART…]
import { describeMachine } from "./print.js";
import { measureFolder, measureSoak } from "./service/folder.js";
import { measureGrowth } from "./service/growth.js";
import { measureHoldUps } from "./service/hold-ups.js";
import { measureFairness } from "./service/fairness.js";
import { measureMemory } from "./service/memory.js";
import { measureSizes } from "./service/sizes.js";
import { measureSubscribers } from "./service/subscribers.js";
import { measureMillion } from "./service/million.js";
import { measureRoutes } from "./service/routes.js";
import { measureCreation, measureThroughput } from "./service/throughput.js";
import { measureWorkers } from "./service/workers.js";

const PARTS: Record<string, () => Promise<void>> = {
  throughput: measureThroughput,
  creation: measureCreation,
  workers: measureWorkers,
  routes: measureRoutes,
  million: measureMillion,
  growth: measureGrowth,
  "hold-ups": measureHoldUps,
  memory: measureMemory,
  sizes: measureSizes,
  subscribers: measureSubscribers,
  fairness: measureFairness,
  folder: measureFolder,
  soak: measureSoak,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = chosen.find((name) => !(name in PARTS));
if (unknown) throw new Error(`there is no part "${unknown}": try ${Object.keys(PARTS).join(", ")}`);

console.log(describeMachine());
for (const name of chosen) await PARTS[name]();
process.exit(0);
