import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { describe, it } from "node:test";
import fc from "fast-check";
import { boards, boardsWithRules, makeBoard, seeded, SQUARE_MOVEMENTS } from "../../../../test/support/boards.js";
import { assertLegalPath } from "../../../../test/support/reference.js";
import { type Board, FIRST_TERRAIN, moveCost, OPEN, WALL } from "../../board/board.js";
import { agentRulesOf } from "../../board/profile.js";
import { EditableMap } from "../../editable-map.js";
import { MapView } from "../../map-view.js";
import { LowerBound } from "../../graph/lower-bound.js";
import { blockSquares } from "../../graph/blocked.js";
import { stepLimit } from "../../graph/cost.js";
import { MoveGraph } from "../../graph/move-graph.js";
import { CORNER_RULES, defaultCorners, type Movement } from "../../graph/movement.js";
import { decodePath } from "../../graph/path.js";
import { samePoint } from "../../point.js";
import { findPath } from "../../solve.js";
import { referenceField, referenceMatrix } from "../distances.js";
import { referenceRoute, searchTree } from "../reference.js";
import type { SearchResult } from "../result.js";
import { bidirectionalBfs } from "./bidirectional-bfs.js";
import type { FastSearch } from "./fast-search.js";
import { FAST_SEARCHES, findRoute } from "./find-route.js";
import { graphAStar, searchGraph } from "./graph-a-star.js";
import { hadlock } from "./hadlock.js";
import { isSealedOff } from "./padded-bfs.js";
import { canPrepare, PreparedMap } from "./prepared/prepared-map.js";
import { RouteFinder } from "./route-finder.js";
import { growSmallTree } from "./small-tree.js";

/** SOLVER_RUNS=100 tries a hundred times as many boards. */
const runs = (count: number) => seeded(count * Number(process.env.SOLVER_RUNS ?? 1));

const noWork = () => ({ states: 0 });

/** Views of one map, each with its own tables. */
function viewsOf(map: Board, count: number) {
  const shared = new EditableMap(map, Infinity);
  const profile = { rules: agentRulesOf(map), meanings: shared.meanings };
  return [shared, ...Array.from({ length: count }, () => new MapView(shared, profile, noWork()))] as const;
}

type Random = (bound: number) => number;
const randomFrom =
  (seed: number): Random =>
  (bound) =>
    Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * bound);
const randoms = fc.noShrink(fc.noBias(fc.integer())).map(randomFrom);
const pick = <Item>(below: Random, items: readonly Item[]) => items[below(items.length)];

function assertAsReference(
  graph: MoveGraph,
  query: Board,
  result: SearchResult,
  expected = referenceRoute(graph, query),
) {
  assert.deepEqual([result.state, result.cost], [expected.state, expected.cost]);
  if (result.state !== "SOLVED") return assert.equal(result.moves.length, 0);
  const end = graph.follow(graph.stateAt(query.start, query.heading), result.moves);
  assert.equal(end?.cost, expected.cost);
  assert.ok(query.targets.some((target) => samePoint(target, graph.pointOf(end.state))));
}

/** A map with specks, bars, blocks and slants of wall or terrain, wide enough to cross the words of a row of bits. */
function drawMap(below: Random, movement: Movement, scale = 1): Board {
  const side = () => pick(below, [1 + below(12), 1 + below(75), 31 + below(3), 63 + below(3)]) * scale;
  const [width, height] = [side(), side()];
  const legend = ["~", "^"].map((symbol) => ({ symbol, cost: pick(below, [0.01, 0.5, 1.41, 2, 3, 1000]) }));
  const inks = below(3) === 0 ? [WALL, FIRST_TERRAIN, FIRST_TERRAIN + 1] : [WALL];
  const specks = pick(below, [0, 0, 1, 8, 25, 40]);
  const squares = new Uint8Array(width * height).map(() => (below(100) < specks ? pick(below, inks) : OPEN));
  for (let shapes = below(2 + (width + height) / 4); shapes > 0; shapes--) {
    const [dx, dy, thickness, ink] = [below(3) - 1, below(3) - 1, pick(below, [1, 1, 2, 5]), pick(below, inks)];
    for (let x = below(width), y = below(height), left = below(40); left >= 0; left--, x += dx, y += dy) {
      if (x >= 0 && y >= 0)
        squares.fill(ink, y * width + Math.min(x, width), y * width + Math.min(x + thickness, width));
    }
  }
  squares[below(squares.length)] = OPEN;
  const corners = defaultCorners(movement) === null ? null : pick(below, CORNER_RULES);
  return makeBoard({ width, height, squares, legend, movement, corners });
}

function openPoints(graph: MoveGraph) {
  const squares = Array.from({ length: graph.squareCount }, (_, square) => square);
  return squares.filter((square) => graph.isOpen(square)).map((square) => graph.pointOf(graph.stateOf(square, 0)));
}

/** Random ends, and sometimes a bound. */
function drawQuery(below: Random, graph: MoveGraph, open = openPoints(graph)): Board {
  const { map } = graph;
  const targets = Array.from({ length: pick(below, [1, 1, 1, 1, 3, 40]) }, () => pick(below, open));
  const maxCost = below(4) === 0 ? below(10 * (map.width + map.height)) / 10 : null;
  const maxSteps = below(6) === 0 && moveCost(map) !== null ? below(map.width + map.height) : null;
  return { ...map, start: pick(below, open), targets, maxCost, maxSteps };
}

const MAP_MOVEMENTS = ["ORTHOGONAL", "ORTHOGONAL", "OCTILE", "OCTILE", "KING", "KNIGHT"] as const;

describe("the searches without preparation", () => {
  const searches: Record<string, FastSearch> = {
    ...FAST_SEARCHES,
    bidirectionalBfs: {
      supports: (graph, query) => hadlock.supports(graph, query) && !samePoint(query.start, query.targets[0]),
      search: ({ map }, query, work) => bidirectionalBfs(map, query.start, query.targets[0], stepLimit(query, 1), work),
    },
  };
  const SAME_PATH = ["knightFormula", "inPlaceBfs", "paddedBfs", "paddedDijkstra"];

  it("each agree with the reference search wherever they say that they apply, and count their work", () => {
    const maps = randoms.map((below) => drawQuery(below, new MoveGraph(drawMap(below, pick(below, MAP_MOVEMENTS)))));
    const answers = Object.fromEntries(Object.keys(searches).map((name) => [name, 0]));
    const property = fc.property(
      fc.oneof(boards({ maxSide: 12 }), boardsWithRules({ maxSide: 14, maxTargets: 16 }), maps, maps),
      (board) => {
        const graph = new MoveGraph(board);
        const expected = referenceRoute(graph, board);
        for (const [name, fast] of Object.entries(searches)) {
          const work = noWork();
          const result = fast.supports(graph, board) ? fast.search(graph, board, work) : null;
          if (result === null) continue;
          answers[name]++;
          assert.ok(work.states > 0 || name === "knightFormula", `${name} counted no work`);
          assertAsReference(graph, board, result, expected);
          if (SAME_PATH.includes(name)) assert.deepEqual(result, expected);
        }
        if (isSealedOff(graph, board, noWork())) assert.equal(expected.state, "UNREACHABLE");
        else if (board.maxCost === null && moveCost(board) === null) assert.equal(expected.state, "SOLVED");
      },
    );
    fc.assert(property, runs(1600));
    for (const [name, count] of Object.entries(answers)) assert.ok(count >= 5, `${name} answered only ${count}`);
  });

  it("include an A* that, out of nodes, finds a sealed-off target or leaves the query to the reference", () => {
    const outcomes = { sealedOff: 0, left: 0 };
    const property = fc.property(boardsWithRules({ maxSide: 14 }), (board) => {
      const graph = new MoveGraph(board);
      const [short, whole] = [noWork(), noWork()];
      const result = searchGraph(graph, board, new LowerBound(graph, board.targets), short, 3);
      if (graphAStar.search(graph, board, whole) === null) return;
      if (result !== null) assertAsReference(graph, board, result);
      if (result === null) outcomes.left++;
      else if (result.state === "UNREACHABLE" && whole.states > 4) outcomes.sealedOff++;
    });
    fc.assert(property, runs(800));
    assert.ok(outcomes.sealedOff >= 5 && outcomes.left >= 100, JSON.stringify(outcomes));
  });

  it("include one for small trees, which has the reference search's order and parents", () => {
    let answered = 0;
    const property = fc.property(fc.oneof(boards({ maxSide: 14 }), boardsWithRules({ maxSide: 14 })), (board) => {
      const graph = new MoveGraph(board);
      const query = { ...board, starts: [board.start, ...board.targets], targets: [] };
      const small = growSmallTree(graph, query, noWork());
      if (small === null) return;
      answered++;
      const tree = searchTree(graph, query);
      const { states, parents } = small.nodes;
      assert.deepEqual(
        small.order.map((node) => [states[node], states[parents[node]] ?? -1]),
        Array.from(tree.order, (state) => [state, tree.parentOf(state)]),
      );
    });
    fc.assert(property, runs(1000));
    assert.ok(answered > 200, `it answered only ${answered}`);
  });

  it("all refuse a rule that they do not know", () => {
    for (const board of fc.sample(boards(), seeded(200))) {
      const graph = Object.assign(new MoveGraph(board), { rules: ["gravity"] });
      assert.deepEqual(
        [canPrepare(graph), ...Object.values(searches).map((fast) => fast.supports(graph, board))].filter(Boolean),
        [],
      );
    }
  });

  it("give a board the same legal path each time", () => {
    const property = fc.property(boards({ maxSide: 12 }), boards({ maxSide: 12 }), (board, other) => {
      const result = findPath(board);
      assertAsReference(new MoveGraph(board), board, result);
      if (result.cost !== null)
        assert.equal(assertLegalPath(board, decodePath(board, board.start, result.moves)), result.cost);
      findPath(other);
      assert.deepEqual(findPath(board), result);
    });
    fc.assert(property, runs(400));
  });

  it("return the paths that the first release returned", () => {
    const below = randomFrom(1);
    const hash = createHash("sha256");
    for (let count = 0; count < 400; count++) {
      const board = drawQuery(
        below,
        new MoveGraph(drawMap(below, pick(below, MAP_MOVEMENTS), count % 10 === 0 ? 3 : 1)),
      );
      const { state, cost, moves } = findPath(board);
      hash.update(`${state} ${cost} ${moves.join("")}\n`);
    }
    assert.equal(hash.digest("hex").slice(0, 16), "79485042c5cbec9c");
  });

  it("know a sealed-off target from a distant one on a large board with terrain", () => {
    const side = 1450;
    const squares = new Uint8Array(side * side).map((_, square) => (square % 7 === 0 ? FIRST_TERRAIN : OPEN));
    const distant = makeBoard({ width: side, height: side, squares, legend: [{ symbol: "~", cost: 0.01 }] });
    const sealed = { ...distant, squares: squares.with(-2, WALL).with(-1 - side, WALL) };
    assert.equal(findPath(sealed).state, "UNREACHABLE");
    const { moves, cost } = findPath({ ...distant, targets: [{ x: 600, y: 600 }, ...distant.targets] });
    assert.deepEqual(new MoveGraph(distant).follow(0, moves), { state: 600 * side + 600, cost });
  });

  it("agree on larger maps, where a search copies rows as it goes or hands over to another", () => {
    const property = fc.property(randoms, (below) => {
      const graph = new MoveGraph(drawMap(below, pick(below, MAP_MOVEMENTS), 5));
      const open = openPoints(graph);
      for (const board of [1, 2, 3].map(() => drawQuery(below, graph, open)))
        assertAsReference(graph, board, findPath(board));
    });
    fc.assert(property, runs(50));
  });

  it("hand a maze over from Hadlock's algorithm to the bidirectional search", () => {
    const [width, height] = [101, 41];
    const isWall = (x: number, y: number) => y % 2 === 1 && x !== (y % 4 === 1 ? width - 1 : 0);
    const squares = new Uint8Array(width * height).map((_, square) =>
      Number(isWall(square % width, Math.floor(square / width))),
    );
    const serpent = makeBoard({ width, height, squares });
    const sealed = { ...serpent, squares: squares.with(squares.length - 2, WALL) };
    for (const maxSteps of [null, 1000, 2137, 2139, 2140]) {
      for (const board of [serpent, sealed].map((board) => ({ ...board, maxSteps }))) {
        assertAsReference(new MoveGraph(board), board, findPath(board));
      }
    }
    const work = noWork();
    assert.equal(findRoute(new MoveGraph(sealed), sealed, work).state, "UNREACHABLE");
    assert.ok(work.states > 100 && work.states < 2000);
  });

  it("jump along rows and columns that are longer than one run", () => {
    const strips = fc.record({
      movement: fc.constantFrom("OCTILE" as const, "KING" as const),
      corners: fc.constantFrom(...CORNER_RULES),
      size: fc.constantFrom({ width: 1500, height: 4 }, { width: 4, height: 1500 }),
      squares: fc.uniqueArray(fc.noBias(fc.nat(5999)), { minLength: 2, maxLength: 14 }),
    });
    const property = fc.property(strips, ({ size, squares: [first, last, ...walls], ...fields }) => {
      const squares = new Uint8Array(6000);
      for (const wall of walls) squares[wall] = WALL;
      const graph = new MoveGraph(makeBoard({ ...size, ...fields, squares }));
      const board = { ...graph.map, start: graph.pointOf(first), targets: [graph.pointOf(last)] };
      // A king's search may give up.
      const result = searches.jps.search(graph, board, noWork());
      if (result !== null || fields.movement === "OCTILE") assertAsReference(graph, board, result);
    });
    fc.assert(property, runs(150));
  });
});

describe("a prepared map", () => {
  const LANE = { symbol: ">", cost: 1, exits: ["RIGHT", "UP", "DOWN", "UP_RIGHT"] };

  /** Sometimes with a large agent, one-way squares or a turn cost. */
  function drawRules(below: Random): Board {
    // A small ORTHOGONAL map drops its preparation when it is painted.
    const map = below(12) === 0 ? drawMap(below, "ORTHOGONAL", 3) : drawMap(below, pick(below, MAP_MOVEMENTS));
    if (map.movement === "KNIGHT" || map.squares === null || below(3) > 0) return map;
    const lanes = {
      legend: [...map.legend, LANE],
      squares: map.squares.map((byte) => (byte === OPEN && below(9) === 0 ? FIRST_TERRAIN + 2 : byte)),
    };
    return { ...map, ...pick(below, [{ agentSize: 2 }, { agentRadius: 1.5 }, { turnCost: 0.7 }, lanes]) };
  }

  it("agrees with the reference search under paints, blocked squares, several targets and bounds", () => {
    const counts = { asked: 0, painted: 0, blocked: 0 };
    const property = fc.property(randoms, (below) => {
      const [current, view, other] = viewsOf(drawRules(below), 2);
      const { width, height } = current.map;
      view.finder.prepare();
      for (let round = 0; round < 4; round++) {
        const [finder, unprepared] = [view.finder, other.finder];
        const graph = new MoveGraph(current.map);
        const open = openPoints(graph);
        assert.deepEqual(openPoints(view.graph), open);
        for (let asked = 0; asked < 3 && open.length > 0; asked++) {
          const query = drawQuery(below, graph, open);
          const result = finder.route(query, null);
          assertAsReference(graph, query, result);
          // Squares on the path, so that they matter.
          const path = decodePath(graph.map, query.start, result.moves);
          const points = Array.from({ length: below(12) === 0 ? 300 : 1 + below(6) }, () =>
            pick(below, pick(below, [path, open, open])),
          );
          const blockers = blockSquares(
            view.graph,
            points.map((point) => graph.squareAt(point)),
            [graph.squareAt(query.start)],
          );
          const expected = referenceRoute(blockers?.graph ?? graph, query);
          for (const each of [finder, unprepared])
            assertAsReference(blockers?.graph ?? graph, query, each.route(query, blockers), expected);
          // Landmarks take 64 bytes a square.
          if (finder.byteLength() < 64 * width * height) continue;
          counts.asked++;
          counts.painted += Number(round > 0);
          counts.blocked += Number(expected.cost !== result.cost);
        }
        const symbols = below(8) === 0 || current.map.squareCost === null ? "01~^" : "01";
        current.paint(
          Array.from({ length: 1 + below(4) }, () => ({
            x: below(width),
            y: below(height),
            symbol: pick(below, [...symbols]),
          })),
        );
      }
    });
    fc.assert(property, runs(160));
    assert.ok(counts.asked > 900 && counts.painted > 500 && counts.blocked > 200, JSON.stringify(counts));
  });

  it("answers every query without bounds itself, with less work than the reference search", () => {
    const work = { prepared: noWork(), reference: noWork() };
    const property = fc.property(randoms, (below) => {
      const graph = new MoveGraph(drawRules(below));
      const open = openPoints(graph);
      fc.pre(open.length > 0);
      const prepared = new PreparedMap(graph, {}, work.prepared);
      for (let asked = 0; asked < 5; asked++) {
        const query = { ...graph.map, start: pick(below, open), targets: [pick(below, open)] };
        const expected = referenceRoute(graph, query, work.reference);
        assertAsReference(graph, query, prepared.route(graph, query, null) ?? assert.fail(), expected);
      }
    });
    fc.assert(property, runs(150));
    assert.ok(work.prepared.states > 0 && work.prepared.states < work.reference.states / 5, JSON.stringify(work));
  });

  it("is exact in a long maze, with few diagonal steps and with very many", () => {
    const side = 330;
    const corridors = (x: number, y: number) => y % 2 === 1 && x !== (y % 4 === 1 ? side - 1 : 0);
    // Single walls force a zigzag along each corridor.
    const zigzags = (x: number, y: number) =>
      y % 3 === 2 ? x !== (y % 6 === 2 ? side - 1 : 0) : x % 6 === 2 + 3 * (y % 3) && x < side - 2;
    for (const isWall of [corridors, zigzags]) {
      const squares = new Uint8Array(side * side).map((_, square) =>
        Number(isWall(square % side, Math.floor(square / side))),
      );
      const board = makeBoard({
        width: side,
        height: side,
        squares,
        movement: "OCTILE",
        corners: "ONE_OPEN",
        targets: [{ x: 0, y: 324 }],
      });
      const graph = new MoveGraph(board);
      const result = new PreparedMap(graph, {}, noWork()).route(graph, board, null) ?? assert.fail();
      assertAsReference(graph, board, result);
      assert.ok(result.moves.length > 30_000);
      assert.equal(result.moves.filter((move) => move >= 4).length > 5741, isWall === zigzags);
    }
  });

  it("leaves a path that is too long or too expensive for its arithmetic to the other searches", () => {
    const [width, height] = [301, 301];
    const isWall = (square: number) =>
      Math.floor(square / width) % 2 === 1 && square % width !== (Math.floor(square / width) % 4 === 1 ? width - 1 : 0);
    const walls = Array.from({ length: width * height }, (_, square) => square).filter(isWall);
    const paint = walls.map((square) => ({ x: square % width, y: Math.floor(square / width), symbol: "1" }));
    const expensive = {
      legend: [{ symbol: "^", cost: 1000 }],
      squares: new Uint8Array(width * height).fill(FIRST_TERRAIN),
    };
    for (const fields of [{}, expensive]) {
      const board = makeBoard({ width, height, movement: "OCTILE", ...fields });
      const [current, view] = viewsOf(board, 1);
      view.finder.prepare();
      current.paint(paint);
      assertAsReference(view.graph, board, view.finder.route(board, null));
    }
  });
});

describe("distance fields and matrices", () => {
  it("have the reference search's costs, prepared or not", () => {
    const small = fc.tuple(randoms, boards({ movements: SQUARE_MOVEMENTS }));
    const large = randoms.map((below) => [below, drawMap(below, pick(below, MAP_MOVEMENTS))] as const);
    const property = fc.property(fc.oneof(small, large), ([below, map]) => {
      const graph = new MoveGraph(map);
      const finder = new RouteFinder(graph, noWork());
      const open = openPoints(graph);
      const points = (counts: number[]) => Array.from({ length: pick(below, counts) }, () => pick(below, open));
      const { targets, maxCost } = drawQuery(below, graph, open);
      const blockers = blockSquares(
        graph,
        points([0, 5]).map((point) => graph.squareAt(point)),
        [],
      );
      const blocked = blockers?.graph ?? graph;
      const field = finder.distanceField(targets, maxCost, blockers);
      const expected = referenceField(
        blocked,
        targets.filter((target) => blocked.isOpen(graph.squareAt(target))),
        maxCost,
      );
      assert.deepEqual(field.costs, expected.costs);
      assert.ok(field.costs.every((_, square) => field.next(square) === expected.next(square)));

      if (below(2) === 0) finder.prepare();
      const [from, to] = [points([0, 1, 2, 4, 17]), points([0, 1, 3, 20])];
      assert.deepEqual(
        finder.distanceMatrix(from, to, null, () => {}),
        referenceMatrix(graph, from, to, null, () => {}),
      );
    });
    fc.assert(property, runs(200));
  });
});
