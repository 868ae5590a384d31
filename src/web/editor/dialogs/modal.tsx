import { X } from "lucide-react";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { IconButton } from "../controls.js";
import { describeError } from "../model/words.js";
import { showDialog } from "./state.js";

interface Props {
  readonly title: string;
  /** Whether it stays until it is answered. */
  readonly required?: boolean;
  readonly wide?: boolean;
  /** These two stay in view while the rest scrolls. */
  readonly problem?: string | null;
  readonly footer?: ReactNode;
  readonly children: ReactNode;
}

export function Modal({ title, required = false, wide, problem, footer, children }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement];
    element?.showModal();
    element?.querySelector(".dialog-body")?.querySelector<HTMLElement>("textarea, input, button, [tabindex]")?.focus();
    // The browser gives the focus back when a dialog is closed, but not when it is removed.
    return () => (opener instanceof HTMLElement ? opener.focus() : undefined);
  }, []);
  return (
    <dialog
      ref={dialog}
      className={wide ? "wide" : undefined}
      aria-label={title}
      closedby={required ? "none" : "any"}
      onClose={(event) => (required ? event.currentTarget.showModal() : showDialog(null))}
    >
      <div className="dialog-head">
        <h2>{title}</h2>
        {!required && <IconButton icon={X} label="Close" onClick={() => showDialog(null)} />}
      </div>
      <div className="dialog-body">{children}</div>
      {problem && (
        <p className="problem" role="alert">
          {problem}
        </p>
      )}
      {footer && <div className="row actions">{footer}</div>}
    </dialog>
  );
}

/** A dialog's error in the page's words, and the function that sets it. Null clears it. */
export function useProblem(): [problem: string | null, report: (error: unknown) => void] {
  const [problem, setProblem] = useState<string | null>(null);
  return [problem, (error) => setProblem(error === null ? null : describeError(error))];
}

/** Shows the text of an SVG picture. */
export function Picture({ svg, alt = "" }: { svg: string; alt?: string }): ReactNode {
  return <img src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt={alt} />;
}
