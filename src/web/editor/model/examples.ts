import type { NewBoard } from "../../../core/board/input.js";
import { generateMaze } from "./maze.js";
import { chooseView } from "./state.js";
import { makeWarehouse, planWarehouse } from "./warehouse.js";

export interface Example {
  readonly title: string;
  readonly about: string;
  make(): NewBoard;
  /** Called with the stored board's id, before the board is opened. */
  readonly onCreated?: (id: string) => void;
}

const ROOMS = `
.......#................
.......#................
..S....#....#######.....
.......#..........#.....
..................#.....
.......#..........#.....
.......#..........#..###
###.####....#.....#.....
............#.....#.....
............#.....#.....
....#########..####.....
............#.....#..E..
............#.....#.....
..................#.....
............#...........`;

const MARSH = `
...........~~~....^^^^..
..S........~~~...^^^^^^.
..=.......~~~~...^^^^^..
..=..##...~~~.....^^..E.
..=..##..~~~~...........
..=......~~~....##......
..=.....~~~~....##...=..
..=.....~~~~.........=..
..====================..
.......~~~~.............
..^^...~~~~.....^^^.....
.^^^^..~~~~~...^^^^^....
.^^^....~~~~....^^^^....
.........~~~~...........`;

const WALLED_IN = `
..........#.......
..S.......#.......
.....#....#.......
.....#.....#......
.....#......#..E..
.....###....#.....
............#.....
...........#......
...####...#.......
..........#.......`;

const VALLEY = `
..~~~....^^.....
.S.~~...^^^..#..
...~~~..^^...#..
.#..~~.......#..
.##.~~~.##..##..
....~~~.#.....E.
.^^..~~.#..^^...
.^^^.......^^^..
..^..~~~....^...
.....~~~~.......`;

const WAREHOUSE = `
..<<<<.<<<<<.<..#.....
.S####.#####.#..#..E..
..####.#####.#..#.....
..>>>>.>>>>>.>..#.###.
..####.#####.#..#.....
..####.#####.#..###.##
..<<<<.<<<<<.<..#.....
..####.#####.#..#.....
..####.#####.#..#.....
..>>>>.>>>>>.>..#.....`;

const YARD = `
.......#..............
.S.....#......#.......
..............#.......
.......#......#.......
.......#......#####.##
.......#..............
.......#..............
..............#.......
..............#...E...
.......#......#.......
.......#......#.......`;

function example(title: string, about: string, make: () => NewBoard, onCreated?: Example["onCreated"]): Example {
  return { title, about, onCreated, make: () => ({ name: title, ...make() }) };
}

/** The first is what a new user sees. */
export const EXAMPLES: readonly Example[] = [
  example("Rooms", "Walls and doors, four ways.", () => ({ grid: ROOMS })),
  example("Knight", "From a1 to h8 on a chess board.", () => ({
    size: 8,
    start: { x: 0, y: 7 },
    target: { x: 7, y: 0 },
  })),
  example("Terrain", "A cheap road, a costly marsh and hills.", () => ({
    grid: MARSH,
    movement: "OCTILE",
    legend: [
      { symbol: "~", cost: 8 },
      { symbol: "^", cost: 3 },
      { symbol: "=", cost: 0.5 },
    ],
  })),
  example("Hexes", "Six ways, with a river and hills.", () => ({
    grid: VALLEY,
    movement: "HEX_ODD_R",
    legend: [
      { symbol: "~", cost: 6 },
      { symbol: "^", cost: 3 },
    ],
  })),
  example("Warehouse", "One-way lanes, and a lift.", () => ({
    grid: WAREHOUSE,
    legend: [
      { symbol: ">", exits: ["RIGHT"] },
      { symbol: "<", exits: ["LEFT"] },
    ],
    links: [{ from: { x: 14, y: 8 }, to: { x: 20, y: 8 }, cost: 3 }],
  })),
  example("Order picking", "A tour of 12 shelves in a warehouse.", makeWarehouse, () => chooseView("tour")),
  example("Many agents", "A plan for 60 robots in that warehouse.", makeWarehouse, (id) => void planWarehouse(id)),
  example("Robot", "A 2×2 agent that pays for each turn.", () => ({
    grid: YARD,
    agentSize: 2,
    turnCost: 2,
    heading: "RIGHT",
  })),
  example("Maze", "A different one each time.", () => ({ grid: generateMaze({ width: 41, height: 27 }) })),
  example("Walled in", "No route: how near can it get?", () => ({ grid: WALLED_IN })),
  example("Empty", "Nothing but a start and a target.", () => ({
    width: 30,
    height: 20,
    start: { x: 4, y: 10 },
    target: { x: 25, y: 10 },
  })),
];
