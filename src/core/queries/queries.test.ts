import assert from "node:assert/strict";
import { describe, test } from "node:test";
import fc from "fast-check";
import { boards, boardsWithRules, pointsOn, seeded, SQUARE_MOVEMENTS } from "../../../test/support/boards.js";
import {
  assertLegalPath,
  costAsNumber,
  isOnBoard,
  isOpen,
  keyOf,
  linksFrom,
  movesAlong,
  movesFrom,
  neighbours,
  reachStates,
  referencePaths,
  referenceSearch,
  squaredDistance,
  wrapped,
} from "../../../test/support/reference.js";
import { moveCost } from "../board/board.js";
import { decodePath, decodeWaypoints, FIRST_LINK, packMoves, toMoves, unpackMoves } from "../graph/path.js";
import { solve } from "../solve.js";
import {
  countShortestPaths,
  createSearchCache,
  findClosestPath,
  findStraightestPath,
  growMoveTree,
  listPathsInProgress,
  listSearchSteps,
  listShortestPaths,
  listValidMoves,
  traceSearch,
} from "./index.js";

const BAD_INPUT = { code: "BAD_USER_INPUT" };
const plain = (paths) => [...paths].map((moves) => [...moves]);
const pointsOf = (board, moves) => decodePath(board, board.start, moves);

function turnsIn(moves) {
  const ordinary = moves.filter((move) => move < FIRST_LINK);
  return ordinary.filter((move, step) => step > 0 && move !== ordinary[step - 1]).length;
}

/** The search as it would be done on paper, carrying the number of paths to each square. */
function searchByHand(board) {
  const steps = [];
  const seen = new Set([keyOf(board.start)]);
  const cost = BigInt(Math.round(board.squareCost * 100));
  const allows = (step) =>
    step <= (board.maxSteps ?? Infinity) && Number(`${BigInt(step) * cost}e-2`) <= (board.maxCost ?? Infinity);
  let frontier = new Map([[keyOf(board.start), { point: board.start, paths: 1n }]]);
  while (frontier.size > 0 && !board.targets.some((end) => frontier.has(keyOf(end))) && allows(steps.length + 1)) {
    const row = { step: steps.length + 1, frontier: 0, paths: 0n, offBoard: 0, blocked: 0, visited: 0 };
    const next = new Map();
    for (const { point, paths } of frontier.values()) {
      const linked = linksFrom(board, point).map(({ to }) => to);
      const aims = neighbours(board, point).map((aim) => wrapped(board, aim));
      [...aims.filter((aim) => !linked.map(keyOf).includes(keyOf(aim))), ...linked].forEach((to) => {
        if (!isOnBoard(board, to)) return row.offBoard++;
        if (!movesFrom(board, point).some((move) => keyOf(move.to) === keyOf(to))) return row.blocked++;
        row[seen.has(keyOf(to)) ? "visited" : "frontier"]++;
        if (!seen.has(keyOf(to))) next.set(keyOf(to), { point: to, paths: 0n });
        seen.add(keyOf(to));
        if (!next.has(keyOf(to))) return;
        next.get(keyOf(to)).paths += paths;
        row.paths += paths;
      });
    }
    steps.push(row);
    frontier = next;
  }
  return steps;
}

const KINDS = [
  ...SQUARE_MOVEMENTS.map((movement) => [movement, 200, (options) => boards({ movements: [movement], ...options })]),
  ["mixed rules", 400, boardsWithRules],
];

for (const [kind, runs, arbitrary] of KINDS) {
  const forAll = (check, options = {}) =>
    fc.assert(
      fc.property(arbitrary(options), fc.gen(), (board, draw) => {
        check(board, createSearchCache(board), draw);
      }),
      seeded(runs),
    );

  describe(`${kind} against brute force`, () => {
    test("solve gives a shortest path, and its waypoints are its ends, turns and jumps", () => {
      forAll((board) => {
        const expected = referenceSearch(board);
        const { state, cost, path, waypoints } = solve(board);
        assert.deepEqual({ state, cost }, { state: expected.state, cost: expected.cost });
        if (state !== "SOLVED") return;
        assert.equal(assertLegalPath(board, path), cost);
        const moves = movesAlong(board, path);
        const isStraight = (before, after) =>
          before && after && before.move === after.move && !before.isJump && !after.isJump;
        assert.deepEqual(
          waypoints,
          path.filter((_, step) => !isStraight(moves[step - 1], moves[step])),
        );

        const stored = unpackMoves(packMoves(toMoves(moves.map(({ move }) => move))));
        assert.deepEqual(decodePath(board, board.start, stored, 1, 2), path.slice(1, 3));
        assert.deepEqual(decodeWaypoints(board, board.start, stored, 1, 2), waypoints.slice(1, 3));
      });
    });

    test("shortest paths: all of them, in order, counted, and from any cursor", () => {
      forAll((board, cache, draw) => {
        const expected = referencePaths(board);
        assert.deepEqual(plain(listShortestPaths(cache)), expected);
        assert.equal(countShortestPaths(cache), BigInt(expected.length));
        if (expected.length === 0) return;
        const index = draw(fc.nat, expected.length - 1);
        const rest = listShortestPaths(createSearchCache(board), toMoves(expected[index]));
        assert.deepEqual(plain(rest), expected.slice(index + 1));
      });
    });

    test("a cursor that is not a shortest path is refused", () => {
      forAll((board, cache, draw) => {
        const expected = referencePaths(board);
        const real = expected[0] ?? [];
        const move = draw(fc.nat, board.offsets.length);
        for (const after of [real.slice(0, -1), [...real, move], [move, ...real.slice(1)], [255]]) {
          if (expected.some((moves) => moves.join() === after.join())) continue;
          assert.throws(() => listShortestPaths(cache, toMoves(after)), BAD_INPUT);
        }
      });
    });

    test("the straightest path is a shortest path with the fewest turns", () => {
      forAll(
        (board, cache) => {
          const expected = referencePaths(board);
          const moves = findStraightestPath(cache);
          if (expected.length === 0) return assert.equal(moves, null);
          assert.ok(expected.some((path) => path.join() === moves.join()));
          assert.equal(turnsIn(moves), Math.min(...expected.map(turnsIn)));
        },
        { maxSide: 10, bounds: false },
      );
    });

    test("the closest path ends nearest a target, and cheapest on a tie", () => {
      for (const maxTargets of [2, 12]) {
        forAll(
          (board, cache) => {
            const gapAt = (point) => Math.min(...board.targets.map((target) => squaredDistance(board, point, target)));
            const ranked = referenceSearch(board)
              .within.map((square) => ({ ...square, gap: gapAt(square.point) }))
              .sort((a, b) => a.gap - b.gap);
            const best = ranked.filter(({ gap, cost }) => gap === ranked[0].gap && cost === ranked[0].cost);
            const ends = best.map(({ point }) => point);
            const cost = assertLegalPath(board, pointsOf(board, findClosestPath(cache)), ends);
            assert.equal(cost, costAsNumber(ranked[0].cost));
          },
          { maxTargets },
        );
      }
    });

    test("paths in progress go once to each furthest square", () => {
      forAll((board, cache) => {
        const { state, within } = referenceSearch(board);
        const { cost } = within.at(-1);
        const ends = within.filter((square) => state === "TOO_FAR" && square.cost === cost).map(({ point }) => point);
        const paths = [...listPathsInProgress(cache)].map((moves) => pointsOf(board, moves));
        assert.deepEqual(paths.map((path) => keyOf(path.at(-1))).sort(), ends.map(keyOf).sort());
        for (const path of paths) assert.equal(assertLegalPath(board, path, ends), costAsNumber(cost));
      });
    });

    test("search steps count every move once", () => {
      forAll((board, cache) => {
        const steps = listSearchSteps(cache);
        assert.deepEqual(steps && [...steps], moveCost(board) === null ? null : searchByHand(board));
      });
    });

    test("the move tree holds what is within its own bounds, cheapest first", () => {
      forAll((board, _, draw) => {
        const { within } = referenceSearch(board);
        const states = [...reachStates(board).values()];
        const tree = growMoveTree(createSearchCache({ ...board, maxCost: 0 }), board);
        const nodes = [...tree.nodes()];
        assert.equal(tree.totalCount, within.length);
        assert.deepEqual(nodes.map(({ point }) => keyOf(point)).sort(), within.map(({ point }) => keyOf(point)).sort());
        assert.deepEqual(
          nodes.map(({ cost }) => cost),
          within.map(({ cost }) => costAsNumber(cost)),
        );
        assert.deepEqual(nodes[0], { point: board.start, parent: null, steps: 0, cost: 0 });
        for (const { point, parent, steps, cost } of nodes.slice(1)) {
          const costsThroughParent = states
            .filter((state) => keyOf(state.point) === keyOf(parent))
            .map(
              (state) =>
                state.cost + movesFrom(board, parent, state.heading).find(({ to }) => keyOf(to) === keyOf(point)).cost,
            );
          assert.equal(cost, Math.min(...costsThroughParent.map(costAsNumber)));
          // Under a turn cost, the path may pass the parent in another heading than the parent's own cheapest.
          if (!board.turnCost) assert.equal(steps, nodes.find((node) => keyOf(node.point) === keyOf(parent)).steps + 1);
        }
        const offset = draw(fc.nat, nodes.length + 1);
        assert.deepEqual([...tree.nodes(offset)], nodes.slice(offset));
      });
    });

    test("traced searches find a shortest path, in the order of f, and A* expands no more than Dijkstra", () => {
      forAll((board) => {
        const expected = referenceSearch(board);
        const [bfs, dijkstra, aStar] = ["BFS", "DIJKSTRA", "A_STAR"].map((name) => traceSearch(board, name, Infinity));
        for (const { state, path, expansions } of [dijkstra, aStar, ...(moveCost(board) === null ? [] : [bfs])]) {
          assert.equal(state, expected.state);
          if (state === "SOLVED") assert.equal(assertLegalPath(board, path), expected.cost);
          expansions
            .slice(1)
            .forEach(({ g, h }, index) => assert.ok(g + h >= expansions[index].g + expansions[index].h - 1e-9));
        }
        assert.ok(aStar.expansions.length <= dijkstra.expansions.length);
      });
    });

    test("valid moves are the legal ones, and a wall or a square off the board has none to ask for", () => {
      forAll((board, _, draw) => {
        const from = draw(pointsOn, { width: board.width + 1, height: board.height });
        if (!isOpen(board, from)) return assert.throws(() => listValidMoves(board, from), BAD_INPUT);
        const expected = movesFrom(board, from).map(({ to }) => to);
        assert.deepEqual(listValidMoves(board, from), expected);
      });
    });
  });
}
