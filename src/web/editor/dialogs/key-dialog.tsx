import { useState, type ReactNode } from "react";
import { switchKey } from "../model/session.js";
import { offerKey } from "../service/request.js";
import { Modal } from "./modal.js";
import { showDialog } from "./state.js";

/** The service has refused a request, which waits for the answer. */
export function KeyNeededDialog({ refused }: { refused: boolean }): ReactNode {
  return (
    <Modal title="This service needs a key" required problem={refused ? "That key was refused." : null}>
      <KeyForm onKey={offerKey} />
    </Modal>
  );
}

export function ChangeKeyDialog(): ReactNode {
  function change(key: string): void {
    showDialog(null);
    switchKey(key);
  }
  const remove = (
    <>
      <span className="hint">Each key has its own boards.</span>
      <button type="button" onClick={() => change("")}>
        Remove the key
      </button>
    </>
  );
  return (
    <Modal title="Use another key" footer={remove}>
      <KeyForm onKey={change} />
    </Modal>
  );
}

function KeyForm({ onKey }: { onKey: (key: string) => void }): ReactNode {
  const [key, setKey] = useState("");
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onKey(key.trim());
      }}
    >
      <p className="hint">A key is the secret part of an entry in API_KEYS. It is kept until this tab is closed.</p>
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
    </form>
  );
}
