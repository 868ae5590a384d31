// What a list of patches is meant to leave on a board, part by part. It shows what a merge has dropped or altered.
import { type Board, contains, type Link } from "../../../core/board/board.js";
import { isOneWay } from "../../../core/board/terrain.js";
import { formatCount } from "../../../core/limits.js";
import { formatPoint, type Point } from "../../../core/point.js";
import { listInWords } from "../dialogs/labels.js";
import { kindAt, meaningOf, OPEN_FLOOR, type SquareKind } from "./draft.js";
import { type Patch, type PatchProperties, same } from "./patch.js";

/** One square, target, link or setting, as the last patch that changed it left it. */
export interface Intent {
  readonly noun: string;
  readonly points: readonly Point[];
  isIn(board: Board): boolean;
}

type Setting = Exclude<keyof PatchProperties, "targets" | "links">;

const SETTING_NOUNS: Record<Setting, string> = {
  name: "name",
  width: "width",
  height: "height",
  start: "start",
  movement: "movement",
  corners: "corner rule",
  offsets: "jumps",
  wrap: "wrap",
  agentSize: "agent size",
  agentRadius: "agent radius",
  turnCost: "turn cost",
  heading: "heading",
  maxSteps: "step limit",
  maxCost: "cost limit",
};
const MOST_NAMED = 10;

function* intentsOf(patches: readonly Patch[]): Generator<Intent> {
  yield* squareIntents(patches);
  yield* listIntents<Point>(
    patches,
    "target",
    ({ targets }) => targets,
    (target) => [target],
  );
  yield* listIntents<Link>(
    patches,
    "link",
    ({ links }) => links,
    ({ from, to }) => [from, to],
  );
  for (const field of Object.keys(SETTING_NOUNS) as Setting[]) {
    const set = patches.findLast(({ after }) => field in after.properties)?.after.properties;
    if (set === undefined) continue;
    const points = field === "start" && set.start ? [set.start] : [];
    yield { noun: SETTING_NOUNS[field], points, isIn: (board) => same(board[field], set[field]) };
  }
}

function* squareIntents(patches: readonly Patch[]): Generator<Intent> {
  const meanings = new Map<SquareKind, string>();
  const cachedMeaning = (kind: SquareKind): string | undefined =>
    meanings.get(kind) ?? meanings.set(kind, meaningOf(kind)).get(kind);
  const seen: boolean[][] = [];
  for (const { points, after } of patches.toReversed()) {
    const nouns = after.kinds.map(nounOf);
    for (let index = 0; index < after.codes.length; index++) {
      const [point, code] = [{ x: points[2 * index], y: points[2 * index + 1] }, after.codes[index]];
      const row = (seen[point.y] ??= []);
      if (row[point.x]) continue;
      row[point.x] = true;
      yield {
        noun: nouns[code],
        points: [point],
        isIn: (board) =>
          cachedMeaning(contains(board, point) ? kindAt(board, point) : OPEN_FLOOR) ===
          cachedMeaning(after.kinds[code]),
      };
    }
  }
}

function nounOf(kind: SquareKind): string {
  if (kind === "wall") return "wall";
  if (isOneWay(kind)) return "one-way square";
  return kind.symbol === undefined ? "erased square" : "terrain";
}

function* listIntents<Entry>(
  patches: readonly Patch[],
  noun: string,
  listOf: (properties: PatchProperties) => readonly Entry[] | undefined,
  pointsOf: (entry: Entry) => Point[],
): Generator<Intent> {
  const changes = new Map<string, { entry: Entry; isAdded: boolean }>();
  const byKey = (properties: PatchProperties): Map<string, Entry> =>
    new Map(listOf(properties)?.map((entry) => [JSON.stringify(entry), entry]));
  for (const patch of patches) {
    const [before, after] = [byKey(patch.before.properties), byKey(patch.after.properties)];
    for (const [key, entry] of before) if (!after.has(key)) changes.set(key, { entry, isAdded: false });
    for (const [key, entry] of after) if (!before.has(key)) changes.set(key, { entry, isAdded: true });
  }
  const lists = new Map<Board, Map<string, Entry>>();
  for (const [key, { entry, isAdded }] of changes) {
    yield {
      noun: isAdded ? noun : `removal of the ${noun}`,
      points: pointsOf(entry),
      isIn: (board) => (lists.get(board) ?? lists.set(board, byKey(board)).get(board))?.has(key) === isAdded,
    };
  }
}

/**
 * Names the intents under each heading that `headingOf` gives them, as in "Heading: the wall at (1, 2) and the name."
 * Those that it gives none are left out.
 */
export function describeIntents(patches: readonly Patch[], headingOf: (intent: Intent) => string | null): string[] {
  const groups = new Map<string, { named: Intent[]; more: number }>();
  for (const intent of intentsOf(patches)) {
    const heading = headingOf(intent);
    if (heading === null) continue;
    const group = groups.get(heading) ?? { named: [], more: 0 };
    groups.set(heading, group);
    if (group.named.length < MOST_NAMED) group.named.push(intent);
    else group.more++;
  }
  return Array.from(groups, ([heading, { named, more }]) => {
    const rest = more > 0 ? [`${formatCount(more)} more`] : [];
    return `${heading}: ${listInWords([...named.sort(compareIntents).map(nameOf), ...rest])}.`;
  });
}

function compareIntents(a: Intent, b: Intent): number {
  const keyOf = ({ noun, points }: Intent): string => noun + points.map(formatPoint).join();
  return keyOf(a).localeCompare(keyOf(b), "en", { numeric: true });
}

/** The noun is not repeated for a run of squares. */
function nameOf({ noun, points }: Intent, index: number, all: readonly Intent[]): string {
  const [first, second] = points.map(formatPoint);
  if (points.length === 0) return `the ${noun}`;
  if (points.length === 2) return `the ${noun} from ${first} to ${second}`;
  return all[index - 1]?.noun === noun ? first : `the ${noun} at ${first}`;
}
