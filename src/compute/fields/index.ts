import { rows, text } from "./drawing.js";
import { closestPath, pathsInProgress, searchSteps, shortestPaths, smoothPath, straightestPath } from "./paths.js";
import { distanceField, distanceMatrix, moveTree, validMoves } from "./reach.js";
import { routes } from "./routes.js";
import { tour } from "./tour.js";

/** Every computed field of `Board`. The compiler checks the names, arguments and answers against schema.graphql. */
export const COMPUTED_FIELDS = {
  rows,
  text,
  shortestPaths,
  straightestPath,
  closestPath,
  pathsInProgress,
  searchSteps,
  smoothPath,
  validMoves,
  moveTree,
  distanceMatrix,
  distanceField,
  routes,
  tour,
};

export type FieldName = keyof typeof COMPUTED_FIELDS;
export type FieldArgs<Name extends FieldName> = Parameters<(typeof COMPUTED_FIELDS)[Name]["compute"]>[1];
export type FieldAnswer<Name extends FieldName> = ReturnType<(typeof COMPUTED_FIELDS)[Name]["compute"]>;
