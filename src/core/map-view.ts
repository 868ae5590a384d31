import { type BoardMap, moveCost } from "./board/board.js";
import type { Profile } from "./board/profile.js";
import type { EditableMap } from "./editable-map.js";
import { repaintSpace } from "./graph/configuration-space.js";
import { MoveGraph } from "./graph/move-graph.js";
import { changesNoByte, recodeSquares, type Recoding, recodingFor } from "./graph/recode.js";
import { RouteFinder } from "./search/fast/route-finder.js";
import type { Work } from "./search/result.js";

/** The index of a map's links, which each graph has. */
const BYTES_PER_LINK = 600;

/** A shared map under one profile: its graph, and the tables that are prepared for it. */
export class MapView {
  readonly #recoding: Recoding;
  #version: number;
  #graph: MoveGraph;
  #finder: RouteFinder;

  constructor(
    readonly shared: EditableMap,
    readonly profile: Profile,
    readonly work: Work,
  ) {
    this.#recoding = recodingFor(profile.meanings);
    this.#version = shared.version;
    this.#graph = new MoveGraph(this.#mapWith(recodeSquares(shared.map, this.#recoding)));
    this.#finder = new RouteFinder(this.#graph, work);
  }

  /** It is valid until the next paint. */
  get graph(): MoveGraph {
    this.catchUp();
    return this.#graph;
  }

  get finder(): RouteFinder {
    this.catchUp();
    return this.#finder;
  }

  /** The memory that it holds besides the shared squares. */
  byteLength(): number {
    const { source, map, space } = this.graph;
    const arrays = new Set([source.squares, map.squares, space.directions]);
    arrays.delete(this.shared.map.squares);
    const bytes = [...arrays].reduce((sum, array) => sum + (array?.byteLength ?? 0), 0);
    return bytes + map.links.length * BYTES_PER_LINK + this.#finder.byteLength();
  }

  /** Applies the paints that it has not seen. */
  catchUp(): void {
    const { shared } = this;
    if (this.#version === shared.version) return;
    const painted = shared.changesSince(this.#version);
    this.#version = shared.version;
    if (painted === null) {
      this.#graph = new MoveGraph(this.#mapWith(recodeSquares(shared.map, this.#recoding)));
      this.#finder = new RouteFinder(this.#graph, this.work);
      return;
    }

    const { codes } = this.#recoding;
    const recoded = painted
      .map(({ square, before, after }) => ({ square, before: codes[before], after: codes[after] }))
      .filter(({ before, after }) => before !== after);
    if (recoded.length === 0) return;
    const old = this.#graph;
    let { squares } = shared.map;
    if (!changesNoByte(this.#recoding)) {
      squares = old.source.squares ?? new Uint8Array(old.squareCount);
      for (const { square, after } of recoded) squares[square] = after;
    }
    const map = this.#mapWith(squares);
    const { space, changes } = repaintSpace(old.space, map, recoded);
    this.#graph = new MoveGraph(map, map.squareCost === old.map.squareCost ? { space, tables: old.tables } : { space });
    this.#finder.repaint(this.#graph, changes);
  }

  #mapWith(squares: Uint8Array | null): BoardMap {
    const { shared, profile } = this;
    const squareCost = shared.squareCost(profile.meanings);
    const map = { ...shared.map, ...profile.rules, squares, legend: this.#recoding.legend, squareCost };
    if (map.maxSteps !== null && moveCost(map) === null) map.maxSteps = null;
    return map;
  }
}
