export { findClosestPath } from "./closest-path.js";
export { countShortestPaths } from "./count-paths.js";
export { listShortestPaths } from "./list-paths.js";
export { growMoveTree, type MoveTree, type MoveTreeBounds, type MoveTreeNode } from "./move-tree.js";
export { listPathsInProgress } from "./paths-in-progress.js";
export { listSearchSteps, type SearchStep } from "./search-steps.js";
export { findStraightestPath } from "./straightest-path.js";
export { createSurvey, type Survey } from "./survey.js";
export { listValidMoves } from "./valid-moves.js";
