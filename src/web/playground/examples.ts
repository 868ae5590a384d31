import { MAP_EXAMPLES } from "./map-examples.js";

export interface Example {
  readonly query: string;
  readonly variables?: string;
}

function example(query: string, variables?: object): Example {
  return { query: `${query.trim()}\n`, variables: variables && JSON.stringify(variables, null, 2) };
}

const KNIGHT = example(`
# Press ▶ or Ctrl+Enter. Tabs run in any order.
# x is the column and y the row, from the top left.
mutation Knight {
  createBoard(
    board: {
      size: 15
      start: { x: 3, y: 7 }
      target: { x: 6, y: 0 }
    }
    # A worker solves it. Wait up to 10 s for that.
    waitMs: 10000
  ) {
    id
    state
    steps
    path { x y }
  }
}`);

const MAZE = example(`
# S is the start, E a target and 1 a wall. A grid
# may also use # and ., or be CSV or a nested list.
mutation Maze {
  createBoard(
    board: {
      grid: """
      S000
      1100
      0000
      E000
      """
    }
    waitMs: 10000
  ) {
    id
    state
    steps
    text
    # Only the ends and the turns.
    waypoints { x y }
  }
}`);

export const MAP_FILE = example(
  `
# "Load a file" above puts a file's text in $grid.
# For a Moving AI map, it also chooses OCTILE, and
# a start and a target that are far apart.
mutation MapFile(
  $grid: String!
  $start: NewPoint
  $target: NewPoint
  $movement: Movement
) {
  createBoard(
    board: {
      grid: $grid
      start: $start
      target: $target
      movement: $movement
    }
    waitMs: 10000
  ) {
    id
    width
    height
    state
    steps
    cost
    waypoints { x y }
  }
}`,
  {
    start: { x: 0, y: 0 },
    target: { x: 5, y: 3 },
    movement: "OCTILE",
    grid: "type octile\nheight 4\nwidth 6\nmap\n...@..\n.@.@..\n.@....\n...T..\n",
  },
);

const ALL_PATHS = example(`
mutation AllPaths {
  createBoard(
    board: { grid: "S000\\n1100\\n0000\\nE000" }
  ) {
    id
    # For the next page, pass endCursor as "after".
    shortestPaths(first: 2) {
      totalCount
      pageInfo { hasNextPage endCursor }
      nodes { x y }
    }
    # The shortest path with the fewest turns.
    straightestPath { x y }
  }
}`);

const SEARCH = example(`
# Why a search ended: this knight needs 6 moves,
# and may make only 3.
mutation Search {
  createBoard(
    board: {
      size: 8
      start: { x: 0, y: 7 }
      target: { x: 7, y: 0 }
      maxSteps: 3
    }
    waitMs: 10000
  ) {
    id
    state
    searchSteps {
      step frontier paths offBoard blocked visited
    }
    # The paths to the furthest squares reached.
    pathsInProgress(first: 2) { x y }
  }
}`);

const REACH = example(`
# The target is walled off. How near can we get,
# and where else can we go?
mutation Reach {
  createBoard(
    board: { grid: "S..#.\\n.#.#.\\n...#E" }
    waitMs: 10000
  ) {
    id
    state
    closestPath { x y }
    validMoves(from: { x: 2, y: 1 }) { x y }
    # A unit's range: the squares within 2 moves.
    moveTree(maxSteps: 2) {
      totalCount
      nodes { point { x y } parent { x y } steps }
    }
  }
}`);

const TERRAIN = example(`
# Entering a square costs what the legend says, or
# else 1. The path ends at the cheapest target.
mutation Terrain {
  createBoard(
    board: {
      grid: """
      S.~~~E
      =.~~~~
      =====E
      """
      legend: [
        { symbol: "~", cost: 5 }
        { symbol: "=", cost: 0.5 }
      ]
      movement: OCTILE
      corners: ONE_OPEN
    }
    waitMs: 10000
  ) {
    id
    state
    cost
    text
  }
}`);

const AGENTS = example(
  `
# Run Agents first: it stores a floor, and fills
# in $id. Then put the cursor in Plan and run it.
mutation Agents {
  createBoard(
    board: {
      grid: """
      .......
      .##.##.
      .......
      """
      mapOnly: true
    }
  ) { id }
}

# Four robots pass each other without colliding.
# To watch them, open /plans/ID.svg with the
# plan's id.
mutation Plan($id: ID!) {
  createPlan(
    plan: {
      boardId: $id
      agents: [
        { start: { x: 0, y: 0 }, target: { x: 6, y: 0 } }
        { start: { x: 6, y: 0 }, target: { x: 0, y: 0 } }
        { start: { x: 0, y: 2 }, target: { x: 5, y: 2 } }
        { start: { x: 6, y: 2 }, target: { x: 3, y: 1 } }
      ]
      improveMs: 500
    }
    waitMs: 10000
  ) {
    id
    state
    # The sum of the arrival times, and that sum
    # if each robot were alone.
    sumOfCosts
    lowerBound
    # A square for each time step.
    paths { x y }
  }
}`,
  { id: "" },
);

const LIVE = example(
  `
# ▶ runs the operation that the cursor is in.
# Run Live first: it fills in $id for the others.
mutation Live {
  createBoard(board: { grid: "S..\\n...\\n..E" }) {
    id
  }
}

mutation Change($id: ID!) {
  updateBoard(
    board: { id: $id, addWalls: [{ x: 1, y: 0 }] }
    waitMs: 10000
  ) {
    version
    steps
    text
  }
}

# Leave this running, and draw on the board in an
# editor in another window.
subscription Watch($id: ID!) {
  boardChanged(id: $id) { version state text }
}

mutation Delete($id: ID!) {
  deleteBoard(id: $id)
}`,
  { id: "" },
);

const BOARDS = example(`
# The stored boards, newest first.
query Boards {
  boardConnection(first: 20, order: NEWEST) {
    totalCount
    pageInfo { hasNextPage endCursor }
    nodes { id name width height state steps }
  }
}`);

export const EXAMPLES: Example[] = [
  KNIGHT,
  MAZE,
  MAP_FILE,
  ALL_PATHS,
  SEARCH,
  REACH,
  TERRAIN,
  ...MAP_EXAMPLES.map((query) => example(query)),
  AGENTS,
  LIVE,
  BOARDS,
];
