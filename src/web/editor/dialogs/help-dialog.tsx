import type { ReactNode } from "react";
import { Modal } from "./modal.js";

const HELP: readonly [keys: string[], meaning: string][] = [
  [["Drag"], "Use the tool, or move S or E. A wall drag that begins on a wall erases."],
  [["Wheel", "Pinch"], "Zoom"],
  [["Right drag", "Two fingers"], "Pan"],
  [["1–6"], "Wall, Erase, Terrain, Start, Target, Pan. Target adds one, or removes the one clicked."],
  [["Arrows"], "On the board, move the cursor; with Shift, by ten"],
  [["Space", "Enter"], "Use the tool at the cursor; hold it to drag"],
  [["S", "E"], "Move the start, or the first target, to the cursor"],
  [["Ctrl+Z", "Ctrl+Shift+Z"], "Undo, redo"],
  [["V"], "Next view: Paths, Distance, Search"],
  [["[", "]"], "Previous or next path, or step of the search"],
  [["P"], "Play or pause the search"],
  [["+", "-", "0"], "Zoom in, zoom out, fit"],
  [["Ctrl+V"], "Import the board on the clipboard"],
];

export function HelpDialog(): ReactNode {
  return (
    <Modal title="Mouse, touch and keys">
      <table className="help">
        <tbody>
          {HELP.map(([keys, meaning]) => (
            <tr key={meaning}>
              <th scope="row">
                {keys.map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </th>
              <td>{meaning}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Modal>
  );
}
