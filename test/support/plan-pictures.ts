import { defineBoard } from "../../src/formats/define.js";

/** What the writers of plans take. A path is written as "0,0 1,0 1,1". */
export function planPicture(board, written, avoid = []) {
  const map = defineBoard({ ...board, mapOnly: true });
  const parse = (path) =>
    Int32Array.from(path.split(" "), (square: string) => {
      const [x, y] = square.split(",").map(Number);
      return y * map.width + x;
    });
  const paths = written.map(parse);
  const [starts, targets] = [0, -1].map((end) => Int32Array.from(paths, (path: Int32Array) => path.at(end)));
  return { map, starts, targets, paths, avoid: avoid.map(parse) };
}
