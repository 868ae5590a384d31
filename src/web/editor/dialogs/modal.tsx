import { X } from "lucide-react";
import { useEffect, useRef, type ReactNode } from "react";
import { IconButton } from "../controls.js";
import { showDialog } from "./state.js";

interface Props {
  readonly title: string;
  /** Whether it stays until it is answered. */
  readonly required?: boolean;
  readonly children: ReactNode;
}

export function Modal({ title, required = false, children }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("textarea, input")?.focus();
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-label={title}
      closedby={required ? "none" : "any"}
      onClose={(event) => (required ? event.currentTarget.showModal() : showDialog(null))}
    >
      <div className="dialog-head">
        <h2>{title}</h2>
        {!required && <IconButton icon={X} label="Close" onClick={() => dialog.current?.close()} />}
      </div>
      {children}
    </dialog>
  );
}

/** An error inside a dialog, where the page's own messages would be behind it. */
export function Problem({ children }: { children: string | null }): ReactNode {
  return (
    children !== null && (
      <p className="problem" role="alert">
        {children}
      </p>
    )
  );
}
