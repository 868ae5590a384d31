import { useEffect, useEffectEvent } from "react";

/** Whether the keys are meant for a field or a dialog, and not for the page. */
export function isTyping({ target }: Event): boolean {
  const fields = "dialog, textarea, input:not([type=range])";
  return target instanceof Element && target.closest(fields) !== null;
}

/** Keys are named as in `KeyboardEvent.key`, in lower case. "ctrl+z" and "ctrl+shift+z" also take ⌘. */
export function useShortcuts(actions: Partial<Record<string, () => void>>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (isTyping(event)) return;
    // Some layouts type [ and ] with AltGr, which Windows reports as Ctrl and Alt.
    const isChord = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (!isChord && event.target instanceof HTMLSelectElement) return;
    const action = actions[(isChord ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "") + event.key.toLowerCase()];
    if (action === undefined) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
