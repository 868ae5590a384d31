import { useEffect, useEffectEvent } from "react";

/** The rows of the help dialog. */
export const KEY_HELP: readonly [keys: string[], meaning: string][] = [
  [["Drag"], "Use the tool, or move S or E. A wall drag that begins on a wall erases."],
  [["Wheel", "Pinch"], "Zoom"],
  [["Right drag", "Two fingers"], "Pan"],
  [["1–6"], "Wall, Erase, Terrain, Start, Target, Pan. Target adds a target, or removes the one clicked."],
  [["4", "5"], "In the Agents view: Agent, Remove. Drag from a start to a target, or choose one and then the other."],
  [["7–9"], "One-way, Thin wall, Link"],
  [["Arrows"], "On the board, move the cursor; with Shift, by ten"],
  [["Home", "End", "PgUp", "PgDn"], "Move the cursor diagonally, as on a number pad"],
  [["Space", "Enter"], "Use the tool at the cursor; hold it to drag"],
  [["S", "E"], "Move the start, or the first target, to the cursor"],
  [["Esc"], "Cancel a link or an agent that has only one end"],
  [["Ctrl+Z", "Ctrl+Shift+Z"], "Undo, redo"],
  [["V"], "Next view: Paths, Distance, Flow, Search, Tour, Agents"],
  [["[", "]"], "Previous or next path, or step of the search or the plan"],
  [["P"], "Play or pause the search or the plan"],
  [["G"], "Plan the agents, or stop planning"],
  [["Delete"], "Remove the agent that is pointed at"],
  [["+", "-", "0"], "Zoom in, zoom out, fit"],
  [["Ctrl+V"], "Preview and import the board on the clipboard"],
];

/** Whether the keys are meant for a field or a dialog, and not for the page. */
export function isTyping({ target }: Event): boolean {
  const fields = "dialog, textarea, input:not([type=range], [type=checkbox], [type=radio])";
  return target instanceof Element && target.closest(fields) !== null;
}

/** Keys are named as in `KeyboardEvent.key`, in lower case. "ctrl+z" and "ctrl+shift+z" also take ⌘. */
export function useShortcuts(actions: Partial<Record<string, (event: KeyboardEvent) => void>>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (document.querySelector("dialog[open]") !== null) return;
    // Some layouts type [ and ] with AltGr, which Windows reports as Ctrl and Alt.
    const isChord = (event.ctrlKey || event.metaKey) && !event.altKey;
    const { target } = event;
    // Once a field's text is committed, Ctrl+Z undoes the change to the board and not the typing.
    const isCommitted = target instanceof Element && target.matches("[data-committed=true]");
    if (isChord ? isTyping(event) && !isCommitted : isTyping(event) || target instanceof HTMLSelectElement) return;
    const action = actions[(isChord ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "") + event.key.toLowerCase()];
    if (action === undefined) return;
    event.preventDefault();
    action(event);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
