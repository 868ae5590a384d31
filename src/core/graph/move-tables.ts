// A board's rules as tables that are indexed by move, heading or terrain. Their size does not depend on the board's.
import { type BoardMap, FIRST_TERRAIN, moveCost } from "../board/board.js";
import { isOneWay, type Terrain } from "../board/terrain.js";
import { entryCosts, FIRST_DIAGONAL, firstDiagonalMove, hundredths } from "./cost.js";
import { indexLinks, type LinkIndex } from "./links.js";
import { cornerWalls, type Direction, DIRECTIONS, hexLayout, MOVE_DIRECTIONS, wrapsX, wrapsY } from "./movement.js";

/** What a search may have to know beyond walls, terrain, offsets and the corner rule. A large agent only adds walls. */
export type Rule = "hexes" | "wrap" | "links" | "oneWay" | "turnCost";

// Every property of terrain and of a map is here, so that a new one cannot reach a fast search that does not know it.
const RULE_OF_TERRAIN: Record<keyof Terrain, Rule | null> = {
  symbol: null,
  cost: null,
  keep: null,
  exits: "oneWay",
  entries: "oneWay",
};

const RULE_OF_PROPERTY: Record<Exclude<keyof BoardMap, "legend">, ((map: BoardMap) => Rule | false) | null> = {
  name: null,
  width: null,
  height: null,
  squares: null,
  squareCost: null,
  corners: null,
  offsets: null,
  agentSize: null,
  agentRadius: null,
  heading: null,
  maxSteps: null,
  maxCost: null,
  movement: ({ movement }) => hexLayout(movement) !== null && "hexes",
  wrap: ({ wrap }) => wrap !== "NONE" && "wrap",
  links: ({ links }) => links.length > 0 && "links",
  turnCost: ({ turnCost }) => Boolean(turnCost) && "turnCost",
};

const RULE_FINDERS = /* @__PURE__ */ Object.values(RULE_OF_PROPERTY).filter((findRule) => findRule !== null);

export function rulesOf(map: BoardMap): Rule[] {
  const rules: Rule[] = [];
  for (const findRule of RULE_FINDERS) {
    const rule = findRule(map);
    if (rule) rules.push(rule);
  }
  for (const terrain of map.legend) {
    for (const property in terrain) {
      const rule = terrain[property as keyof Terrain] !== undefined && RULE_OF_TERRAIN[property as keyof Terrain];
      if (rule && !rules.includes(rule)) rules.push(rule);
    }
  }
  return rules;
}

/** A heading is the index of a move. This one stands for an agent that has none yet, and turns for free. */
export const NO_HEADING = 8;

const CLOCKWISE: readonly Direction[] = [
  "UP",
  "UP_RIGHT",
  "RIGHT",
  "DOWN_RIGHT",
  "DOWN",
  "DOWN_LEFT",
  "LEFT",
  "UP_LEFT",
];

export class MoveTables {
  readonly moveCount: number;
  /**
   * Four runs of `moveCount` offsets: each move from an even row or column and from an odd one, then the way back
   * along each move to an even one and to an odd one.
   */
  readonly dx: number[] = [];
  readonly dy: number[] = [];
  /** 1 for the axis whose parity chooses the run, on hexes. */
  readonly parityX: number;
  readonly parityY: number;
  readonly wrapsX: boolean;
  readonly wrapsY: boolean;

  /** The corner rule applies from this move on, and allows this many walls beside the move. */
  readonly firstCornerMove: number;
  readonly cornerWalls: number;

  /** By a square's byte, a bit for each move that may leave it, and that may enter it. Empty without one-way terrain. */
  readonly exits: number[] = [];
  readonly entries: number[] = [];
  /** The index of each move's opposite. Empty without one-way terrain. */
  readonly reverses: number[] = [];
  readonly links: LinkIndex | null;
  /** In hundredths. */
  readonly cheapestLink: number;

  /**
   * Edges have few different costs. Each has a cost class, which is an index into these two parts of a cost. An
   * ordinary move's class is twice the entered square's byte, plus 1 from `firstDiagonal` on, plus its entry in `turns`.
   */
  readonly straightCosts: number[] = [];
  readonly diagonalCosts: number[] = [];
  readonly firstDiagonal: number;
  /** By `heading × moveCount + move`. Empty without a turn cost. */
  readonly turns: number[] = [];
  /** By the link's index. */
  readonly linkClasses: number[];
  /** The cost that all moves share, or null if they differ. */
  readonly moveCost: number | null;

  constructor(map: BoardMap) {
    const { movement, offsets, corners, legend } = map;
    const hexes = hexLayout(movement);
    this.moveCount = offsets.length;
    this.parityX = hexes?.shifted === "columns" ? 1 : 0;
    this.parityY = hexes?.shifted === "rows" ? 1 : 0;
    this.wrapsX = wrapsX(map.wrap);
    this.wrapsY = wrapsY(map.wrap);
    this.addOffsets(map);
    this.firstCornerMove = corners === null || corners === "IGNORE" ? offsets.length : FIRST_DIAGONAL;
    this.cornerWalls = cornerWalls(corners);

    if (legend.some(isOneWay)) {
      const maskOf = (allowed: readonly Direction[] = DIRECTIONS): number =>
        MOVE_DIRECTIONS[movement].reduce(
          (mask, direction, move) => mask | (Number(allowed.includes(direction)) << move),
          0,
        );
      for (let byte = 0; byte < FIRST_TERRAIN + legend.length; byte++) {
        const terrain = byte < FIRST_TERRAIN ? undefined : legend[byte - FIRST_TERRAIN];
        this.exits.push(maskOf(terrain?.exits));
        this.entries.push(maskOf(terrain?.entries));
      }
      const directions = MOVE_DIRECTIONS[movement];
      this.reverses = directions.map((direction) =>
        directions.indexOf(CLOCKWISE[(CLOCKWISE.indexOf(direction) + 4) % 8]),
      );
    }

    this.links = indexLinks(map);
    this.cheapestLink = hundredths(map.links.reduce((least, { cost }) => Math.min(least, cost), Infinity));
    this.firstDiagonal = firstDiagonalMove(map);
    this.moveCost = moveCost(map);
    this.addMoveClasses(map);
    const classOfCost = new Map<number, number>();
    this.linkClasses = map.links.map(({ cost }) => {
      const costClass = classOfCost.get(cost) ?? this.addClass(hundredths(cost), 0);
      classOfCost.set(cost, costClass);
      return costClass;
    });
  }

  private addOffsets({ width, height, movement, offsets }: BoardMap): void {
    const hexes = hexLayout(movement);
    for (let run = 0; run < 4; run++) {
      const from = hexes !== null && run % 2 === 1 ? hexes.oddOffsets : offsets;
      for (let move = 0; move < from.length; move++) {
        // The six moves on hexes go clockwise, so the opposite one is three further on.
        const { x, y } = from[run >= 2 && hexes !== null ? (move + 3) % 6 : move];
        const sign = run >= 2 && hexes === null ? -1 : 1;
        // A jump that is longer than the board never lands, whatever its length. Shortening it keeps the sums small.
        this.dx.push(Math.max(-width, Math.min(width, sign * x)) | 0);
        this.dy.push(Math.max(-height, Math.min(height, sign * y)) | 0);
      }
    }
  }

  private addMoveClasses(map: BoardMap): void {
    const costs = entryCosts(map);
    const turnCost = hundredths(map.turnCost ?? 0);
    const directions = MOVE_DIRECTIONS[map.movement];
    const mostTurns = turnCost === 0 ? 0 : directions.length / 2;
    for (let turns = 0; turns <= mostTurns; turns++) {
      for (const cost of costs) {
        this.addClass(turns * turnCost + cost, 0);
        this.addClass(turns * turnCost, cost);
      }
    }
    if (turnCost === 0) return;
    const ring = CLOCKWISE.filter((direction) => directions.includes(direction));
    for (let heading = 0; heading <= NO_HEADING; heading++) {
      for (const direction of directions) {
        const apart =
          heading < directions.length ? Math.abs(ring.indexOf(direction) - ring.indexOf(directions[heading])) : 0;
        this.turns.push(Math.min(apart, ring.length - apart) * 2 * costs.length);
      }
    }
  }

  private addClass(straight: number, diagonal: number): number {
    this.diagonalCosts.push(diagonal);
    return this.straightCosts.push(straight) - 1;
  }
}
