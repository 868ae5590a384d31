import assert from "node:assert/strict";
import { describe, test } from "node:test";
import fc from "fast-check";
import { boards, pointsOn, seeded, SQUARE_MOVEMENTS } from "../../../test/support/boards.js";
import {
  assertLegalPath,
  costAsNumber,
  isOnBoard,
  isOpen,
  keyOf,
  movesFrom,
  reachAll,
  referencePaths,
  referenceSearch,
} from "../../../test/support/reference.js";
import { moveCost } from "../board/board.js";
import { decodePath } from "../graph/path.js";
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
} from "./index.js";

const BAD_INPUT = { code: "BAD_USER_INPUT" };
const plain = (paths) => [...paths].map((moves) => [...moves]);
const pointsOf = (board, moves) => decodePath(board, board.start, moves);
const turnsIn = (moves) => moves.filter((move, step) => step > 0 && move !== moves[step - 1]).length;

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
      board.offsets.forEach(({ x, y }, index) => {
        const to = { x: point.x + x, y: point.y + y };
        if (!isOnBoard(board, to)) return row.offBoard++;
        if (!movesFrom(board, point).some(({ move }) => move === index)) return row.blocked++;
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

for (const movement of SQUARE_MOVEMENTS) {
  const forAll = (check, options = {}) =>
    fc.assert(
      fc.property(boards({ movements: [movement], ...options }), fc.gen(), (board, draw) => {
        check(board, createSearchCache(board), draw);
      }),
      seeded(200),
    );

  describe(`${movement} against brute force`, () => {
    test("shortest paths: all of them, in order, counted, and from any cursor", () => {
      forAll((board, cache, draw) => {
        const expected = referencePaths(board);
        assert.deepEqual(plain(listShortestPaths(cache)), expected);
        assert.equal(countShortestPaths(cache), BigInt(expected.length));
        if (expected.length === 0) return;
        const index = draw(fc.nat, expected.length - 1);
        const rest = listShortestPaths(createSearchCache(board), Uint8Array.from(expected[index]));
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
          assert.throws(() => listShortestPaths(cache, Uint8Array.from(after)), BAD_INPUT);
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
            const gap = ({ point }) =>
              Math.min(...board.targets.map(({ x, y }) => (x - point.x) ** 2 + (y - point.y) ** 2));
            const ranked = referenceSearch(board).within.sort((a, b) => gap(a) - gap(b));
            const best = ranked.filter((square) => gap(square) === gap(ranked[0]) && square.cost === ranked[0].cost);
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
        const best = reachAll(board);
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
          const move = movesFrom(board, parent).find(({ to }) => keyOf(to) === keyOf(point));
          assert.equal(cost, costAsNumber(best.get(keyOf(parent)).cost + move.cost));
          assert.equal(steps, nodes.find((node) => keyOf(node.point) === keyOf(parent)).steps + 1);
        }
        const offset = draw(fc.nat, nodes.length + 1);
        assert.deepEqual([...tree.nodes(offset)], nodes.slice(offset));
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
