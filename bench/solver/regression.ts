// The work of the other parts, against the last release.
import type * as Library from "../../src/index.js";
import { addTerrain, createRandom, pickOpenSquares } from "./maps.js";
import { load, loadRelease, RELEASE } from "./release.js";
import { compare, type Measurement, pair, type Search } from "./timing.js";
import {
  drawEdits,
  drawRules,
  fieldBy,
  type MapPart,
  MOVEMENTS,
  paintAndRoute,
  preparedRouter,
  routeBy,
  solveAfresh,
} from "./work.js";

export const againstRelease: MapPart = async ({ matrix: grid, sample }, allowanceMs) => {
  const libraries = [await load(), await loadRelease()];
  const measurements: Measurement[] = [];
  function measure<Item>(
    title: string,
    items: readonly Item[],
    side: (library: typeof Library) => Search<Item>,
    ms = allowanceMs,
  ): void {
    const sides = libraries.map(side);
    // Both libraries share V8's compiler threads, and a side that is measured before it is compiled looks far slower.
    if (ms > 0) compare(sides.toReversed(), items, ms);
    const [ours, theirs] = compare(sides, items, ms);
    measurements.push(pair(`${title}, against ${RELEASE}`, ours, theirs, { atMost: 1.1 }));
  }

  const [few, many] = [sample(30), sample(300)];
  const random = createRandom();
  const blocked = many.map((ends) => ({ ...ends, options: { blocked: pickOpenSquares(grid, 50, random) } }));
  const [from, to] = [few.map(({ start }) => start), few.map(({ target }) => target)];
  for (const movement of MOVEMENTS) {
    const [map, terrain] = [
      { grid, movement },
      { ...addTerrain(grid), movement },
    ];
    const routers = new Map(libraries.map((library) => [library, preparedRouter(library, map)]));
    const routerOf = (library: typeof Library): Library.Router => routers.get(library) ?? library.createRouter(map);
    measure(`Cold ${movement} solve`, few, (library) => solveAfresh(library, grid, movement));
    measure(
      `Preparing for ${movement}`,
      [map],
      (library) => (each) => preparedRouter(library, each).route(from[0], to[0]).cost,
    );
    measure(`Prepared ${movement} route`, many, (library) => routeBy(routerOf(library)));
    measure(`${movement} route with 50 blocked squares`, blocked, (library) => routeBy(routerOf(library)));
    measure(`Prepared ${movement} route with terrain`, few, (library) => routeBy(preparedRouter(library, terrain)));
    measure(`${movement} distance field`, few.slice(0, 5), (library) => fieldBy(routerOf(library)));
    measure(
      `${movement} matrix`,
      [map],
      (library) => (each) => library.createRouter(each).distanceMatrix(from, to)[0][0],
    );
    measure(
      `Paint and route under ${movement}`,
      drawEdits(grid, many),
      (library) => paintAndRoute(routerOf(library)),
      0,
    );
  }
  for (const [name, map] of drawRules(grid)) {
    const routes = sample(8);
    measure(`Solve with ${name}`, [...routes.keys()], ({ defineBoard, solve }) => {
      const boards = routes.map(({ start, target }) => defineBoard({ ...map, start, target }));
      return (index) => solve(boards[index]).cost;
    });
  }
  return measurements;
};
