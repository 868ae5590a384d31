import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { parse, valueFromASTUntyped } from "graphql";
import { boards, boardsWithRules, seeded } from "../../../../test/support/boards.js";
import type { Board } from "../../../core/board/board.js";
import { OUTPUT_FORMATS } from "../../../formats/output.js";
import { toNewBoard } from "../../../formats/write.js";
import { createRouter, defineBoard, solve } from "../../../index.js";
import { writeLibraryCall, writeMutation } from "./code.js";
import { fileNameOf } from "./file-names.js";
import { makePreview } from "./import/preview.js";
import { addFiles, choose, NO_WORK } from "./import/work.js";
import { describeExport } from "./left-out.js";

const NAMES = ["Level v1.2", "Level [2]", "a/b", "maze.txt", "tilelayer", '"grid": [\\', "🌊"];
const PLAIN = { movement: "ORTHOGONAL", corners: null, offsets: null, wrap: null, maxSteps: null, maxCost: null };
const RULES = [
  { movement: "KING" },
  { wrap: "HORIZONTAL" },
  { links: [{ from: { x: 0, y: 0 }, to: { x: 1, y: 0 } }] },
  { agentSize: 1 },
  { agentRadius: 0.4 },
  { turnCost: 1 },
  { heading: "UP" },
  { maxSteps: 3 },
  { maxCost: 3 },
];

/** Many have only one thing that a file could leave out, so that each omission is tested alone. */
const anyBoard = fc
  .record({
    base: fc.oneof(boardsWithRules().map(toNewBoard), {
      weight: 4,
      arbitrary: boards({ movements: ["ORTHOGONAL"] }).map((board) => ({ ...toNewBoard(board), ...PLAIN })),
    }),
    name: fc.oneof(fc.constant("Cave"), fc.constantFrom(...NAMES)),
    rule: fc.oneof(fc.constant({}), fc.constantFrom(...RULES)),
    kept: fc.constantFrom(...'D["\\#.'),
    variant: fc.constantFrom("", "", "", "", "mapOnly", "kept", "kept", "exits", "entries"),
  })
  .map(({ base, name, rule, kept, variant }) => {
    const input = { ...base, ...rule, name };
    const ground = { kept: { keep: true }, exits: { exits: ["UP"] }, entries: { entries: ["UP"] } }[variant];
    if (ground) input.legend = [...(input.legend ?? []), { symbol: kept, ...ground }];
    if (ground && input.grid) input.grid = input.grid.replace(/0{1,4}/, (run) => kept.repeat(run.length));
    try {
      return defineBoard(variant === "mapOnly" ? { ...input, start: null, targets: null, mapOnly: true } : input);
    } catch {
      return null;
    }
  })
  .filter((board) => board !== null);

/** Only a kept symbol is part of a board's meaning. */
function meaningOf({ squares, legend, ...rest }: Board) {
  const grounds = [
    "open",
    "wall",
    ...legend.map(({ symbol, ...ground }) => (ground.keep ? { symbol, ...ground } : ground)),
  ];
  return {
    ...rest,
    kept: legend.filter(({ keep }) => keep),
    squares: squares && Array.from(squares, (code) => grounds[code]),
  };
}

test("a file that is said to leave nothing out is imported as the same board", async () => {
  const wholeFiles = { txt: 0, csv: 0, json: 0, costs: 0 };
  const property = fc.asyncProperty(anyBoard, async (board) => {
    for (const format of ["txt", "csv", "json"] as const) {
      const { leftOut, legend, numbersAreCosts } = describeExport(board, format);
      if (leftOut.length > 0) continue;
      assert.deepEqual(legend, []);
      const text = (await OUTPUT_FORMATS[format].load())(board, []) as string;
      const work = addFiles(NO_WORK, [new File([text], fileNameOf({ id: "1", name: board.name }, `.${format}`))]);
      const { result, failure } = await makePreview(choose(work, work.drops[0][0], { options: { numbersAreCosts } }));
      assert.equal(failure, undefined, text);
      assert.deepEqual(meaningOf(defineBoard(result.input)), meaningOf(board), text);
      if (format === "json") assert.deepEqual(defineBoard(result.input), board);
      wholeFiles[numbersAreCosts ? "costs" : format]++;
    }
  });
  await fc.assert(property, seeded(800));
  assert.equal(wholeFiles.json, 800);
  assert.ok(Math.min(...Object.values(wholeFiles)) > 20, JSON.stringify(wholeFiles));
});

test("code makes the same board again, with kept symbols or without ends too", () => {
  const property = fc.property(anyBoard, (board) => {
    const [{ selectionSet }] = parse(writeMutation(board)).definitions as any;
    assert.deepEqual(defineBoard(valueFromASTUntyped(selectionSet.selections[0].arguments[0].value)), board);

    let made;
    const record = (make) => (input) => ((made = defineBoard(input)), make(input));
    const program = new Function(
      "defineBoard",
      "createRouter",
      "solve",
      writeLibraryCall(board).replace(/^import.*/, ""),
    );
    program(record(defineBoard), record(createRouter), solve);
    assert.deepEqual(made, board);
  });
  fc.assert(property, seeded(500));
});

test("each format names only what this board has and the file lacks", () => {
  const leftOut = (input, format) => describeExport(defineBoard(input), format).leftOut;
  const swamp = { name: "Swamp", grid: "S~E", legend: [{ symbol: "~", cost: 5 }], turnCost: 1 };
  assert.deepEqual(
    Object.keys(OUTPUT_FORMATS).map((format) => leftOut(swamp, format)),
    [
      ["the costs of terrain", "the turn cost"],
      ["the turn cost"],
      [],
      ["the costs of terrain", "the turn cost"],
      ["the name", "the costs of terrain", "the turn cost"],
    ],
  );
  assert.deepEqual(
    leftOut(
      {
        grid: "S00",
        targets: [
          { x: 2, y: 0 },
          { x: 1, y: 0 },
        ],
      },
      "txt",
    ),
    ["the order of the targets"],
  );

  const door = { legend: [{ symbol: ">", exits: ["RIGHT"] }] };
  assert.deepEqual(leftOut({ ...door, grid: "S>E" }, "svg"), []);
  assert.deepEqual(leftOut({ ...door, grid: `S>${"0".repeat(3000)}E` }, "svg"), [
    "details smaller than a pixel",
    "the exits and entries of squares",
  ]);

  const costs = [Array.from({ length: 254 }, (_, x) => x + 2)];
  const full = { grid: costs, numbersAreCosts: true, start: { x: 0, y: 0 }, target: { x: 9, y: 0 } };
  assert.deepEqual(leftOut(full, "csv"), []);
  assert.deepEqual(leftOut(full, "txt"), ["the terrain under the start or a target", "the costs of terrain"]);
});
