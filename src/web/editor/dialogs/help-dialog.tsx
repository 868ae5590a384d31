import type { ReactNode } from "react";
import { KEY_HELP } from "../shortcuts.js";
import { Modal } from "./modal.js";

export function HelpDialog(): ReactNode {
  return (
    <Modal title="Mouse, touch and keys">
      <table className="help">
        <tbody>
          {KEY_HELP.map(([keys, meaning]) => (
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
