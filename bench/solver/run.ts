// One part on one map, in a process of its own. What V8 learns from one map, such as which objects live long, can make
// a contender ten times slower on the next.
import { generateWarmUpMap, openMap } from "./maps.js";
import { PARTS } from "./parts.js";

const { part: name, subject, folder } = JSON.parse(process.argv[2]);
const part = PARTS[name];
// A prepared map uses other searches once it has more than 128×128 squares. The peers would take too long on such a map.
if (typeof part === "function") await part(generateWarmUpMap(/orthogonal|octile|paint/.test(name) ? 136 : 48), 20);
const measurements = typeof part === "function" ? await part(openMap(subject, folder), 200) : await part[subject]();
console.log(JSON.stringify(measurements));
