// The examples of movement rules, and of many questions about one map.

const RULES = `
# Rules combine. Here > is a one-way square, a link
# is a portal, and the left edge joins the right.
mutation Rules {
  createBoard(
    board: {
      grid: """
      .S>.#..E#.
      ....#...#.
      """
      legend: [{ symbol: ">", exits: [RIGHT] }]
      links: [
        { from: { x: 9, y: 1 }, to: { x: 5, y: 1 } }
      ]
      wrap: HORIZONTAL
    }
    waitMs: 10000
  ) { id state cost text }
}`;

const HEXES = `
# Hexes, with the odd rows shifted right. Each turn
# of 60° costs as much as two moves.
mutation Hexes {
  createBoard(
    board: {
      grid: "S..#..\\n...#..\\n.....E"
      movement: HEX_ODD_R
      turnCost: 2
      heading: RIGHT
    }
    waitMs: 10000
  ) { id state cost text }
}`;

const ROBOT = `
# A 2×2 robot does not fit through the upper door.
mutation Robot {
  createBoard(
    board: {
      grid: """
      S..#.E.
      .......
      ...#...
      .......
      .......
      """
      movement: OCTILE
      agentSize: 2
    }
    waitMs: 10000
  ) {
    id
    text
    # The path with short cuts at any angle.
    smoothPath { x y }
  }
}`;

const ROUTES = `
# Many routes on one map. They are not stored.
mutation Routes {
  createBoard(
    board: { grid: "S....\\n.###.\\n....E" }
  ) {
    id
    routes(
      between: [
        # Another unit stands in the way.
        {
          start: { x: 0, y: 0 }
          target: { x: 4, y: 0 }
          blocked: [{ x: 2, y: 0 }]
        }
        # Stop beside a shelf, which is a wall.
        {
          start: { x: 0, y: 0 }
          target: { x: 3, y: 1 }
          within: 1
        }
      ]
    ) { state steps waypoints { x y } }
  }
}`;

const TOUR = `
# A pick list. The tour chooses the order of the
# shelves, and the side from which to reach each.
mutation Tour {
  createBoard(
    board: {
      grid: """
      .......
      .#####.
      .......
      .#####.
      .......
      """
      mapOnly: true
    }
  ) {
    id
    tour(
      start: { x: 0, y: 4 }
      stops: [
        { target: { x: 4, y: 1 }, within: 1 }
        { target: { x: 2, y: 3 }, within: 1 }
        { target: { x: 3, y: 1 }, within: 1 }
      ]
      end: { x: 6, y: 0 }
    ) {
      order
      cost
      optimal
      legs { steps waypoints { x y } }
    }
  }
}`;

const FLOW_FIELD = `
mutation FlowField {
  createBoard(board: { grid: "S#E\\n..." }) {
    id
    # From every square: the cost to the target,
    # and the next square on the way there.
    distanceField { costs next { x y } }
    # The costs between pairs of squares.
    distanceMatrix(
      from: [{ x: 0, y: 0 }, { x: 1, y: 1 }]
      to: [{ x: 2, y: 0 }, { x: 0, y: 1 }]
    )
  }
}`;

export const MAP_EXAMPLES = [RULES, HEXES, ROBOT, ROUTES, TOUR, FLOW_FIELD];
