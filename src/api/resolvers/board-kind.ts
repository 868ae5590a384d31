import { versionOf } from "../../core/board/packed.js";
import { initialResult } from "../../store/entity.js";
import type { Part } from "../../store/parts.js";
import type { ReadBoard } from "../../store/read.js";
import { logBoardIds } from "../log-fields.js";
import type { Kind } from "./kind.js";
import { chargeResponse, partsFor } from "./response.js";

export const BOARD_KIND: Kind<ReadBoard, Part> = {
  typeName: "Board",
  rowsOf: (api) => api.boards,
  partsFor,
  charge: chargeResponse,
  resultFields: ["path", "waypoints"],
  log: logBoardIds,
  stampOf: (board) => `${versionOf(board)}/${board.state}`,
  canBeUpdated: true,
  // The board may have been solved before it was read, but the update and the solve are still two events.
  missedEvent(board, sentVersion) {
    const asWritten = initialResult(board);
    return board.version !== sentVersion && board.state !== asWritten.state ? { ...board, ...asWritten } : undefined;
  },
};
