// Converts the bytes of a stored plan. This is a storage format: every release must read what earlier ones wrote.
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { BoardMap } from "../../core/board/board.js";
import { BYTE_FIELDS, INTEGER_BYTES } from "../../core/board/packed.js";
import type { PackedPlan, PlanInProgress } from "../../core/plans/packed.js";
import type { Paths } from "../../core/plans/paths.js";
import type { PlanQuestion } from "../../core/plans/question.js";
import type { PlanPicture } from "../../formats/plans/output.js";
import { boardFromJson, toBase64 } from "../json.js";
import { packBoard, unpackMap } from "../packing.js";

/**
 * Raw DEFLATE of little-endian 32-bit integers: for each path, its length, and then each square less the one before it.
 * A map has few distinct moves, so a step takes less than a byte.
 */
export function packPaths(paths: Paths): Uint8Array {
  const integers = paths.reduce((sum, path) => sum + 1 + path.length, 0);
  const view = new DataView(new ArrayBuffer(integers * INTEGER_BYTES));
  let at = 0;
  for (const path of paths) {
    view.setInt32(at++ * INTEGER_BYTES, path.length, true);
    for (let time = 0, previous = 0; time < path.length; previous = path[time++]) {
      view.setInt32(at++ * INTEGER_BYTES, path[time] - previous, true);
    }
  }
  // The copy has no larger buffer behind it, which would be sent to another thread too.
  return new Uint8Array(deflateRawSync(view, { level: 1 }));
}

export function unpackPaths(packed: Uint8Array): Int32Array[] {
  const bytes = inflateRawSync(packed);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const paths: Int32Array[] = [];
  for (let at = 0; at * INTEGER_BYTES < bytes.length;) {
    const path = new Int32Array(view.getInt32(at++ * INTEGER_BYTES, true));
    for (let time = 0, square = 0; time < path.length; time++) {
      path[time] = square += view.getInt32(at++ * INTEGER_BYTES, true);
    }
    paths.push(path);
  }
  return paths;
}

/** The map is the JSON of a packed board without ends, so a new property of boards needs no column in `plans`. */
export function packPlan(map: BoardMap, { starts, targets, avoid, ...options }: PlanQuestion): PackedPlan {
  const origin = { x: 0, y: 0 };
  const board = packBoard({ ...map, name: null, start: origin, targets: [origin], mapOnly: true });
  return {
    ...options,
    width: map.width,
    height: map.height,
    map: new TextEncoder().encode(JSON.stringify(toBase64(board, BYTE_FIELDS))),
    agentCount: starts.length,
    agents: packPaths([starts, targets]),
    avoid: packPaths(avoid),
  };
}

export function mapOf({ map }: PackedPlan): BoardMap {
  return unpackMap(boardFromJson(JSON.parse(new TextDecoder().decode(map)) as Record<string, unknown>));
}

export function endsOf({ agents }: PackedPlan): Pick<PlanQuestion, "starts" | "targets"> {
  const [starts, targets] = unpackPaths(agents);
  return { starts, targets };
}

export function questionOf(plan: PackedPlan): PlanQuestion {
  const { timeLimitMs, improveMs, seed } = plan;
  return { ...endsOf(plan), avoid: unpackPaths(plan.avoid), timeLimitMs, improveMs, seed };
}

export function pictureOf(plan: PlanInProgress): PlanPicture {
  const { paths, avoid } = plan;
  return { ...endsOf(plan), map: mapOf(plan), paths: paths && unpackPaths(paths), avoid: unpackPaths(avoid) };
}
