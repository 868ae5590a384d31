import { useState, type ReactNode } from "react";
import { offerKey } from "../service/request.js";
import { Modal, Problem } from "./modal.js";

export function KeyDialog({ refused }: { refused: boolean }): ReactNode {
  const [key, setKey] = useState("");
  return (
    <Modal title="This service needs a key" required>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          offerKey(key.trim());
        }}
      >
        <p className="hint">It is the secret part of an entry in API_KEYS, and is kept until this tab is closed.</p>
        <div className="row">
          <input
            type="password"
            aria-label="API key"
            autoComplete="off"
            required
            value={key}
            onChange={(event) => setKey(event.currentTarget.value)}
          />
          <button className="primary">Use this key</button>
        </div>
        <Problem>{refused ? "That key was refused." : null}</Problem>
      </form>
    </Modal>
  );
}
