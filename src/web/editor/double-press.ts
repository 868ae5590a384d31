// A press can put something new under the pointer or the focus: a question, a dialog, or a board. The rest of a
// double-click, a double tap or a held Enter was not meant for that, so it is ignored.

const DOUBLE_PRESS_MS = 500;
/** How far apart, in pixels, the two presses may be. */
const [MOUSE_SLOP, TOUCH_SLOP] = [4, 30];
const CONTROLS = "button, a, label, input, summary";

export function ignoreDoublePresses(signal: AbortSignal): void {
  const options = { capture: true, signal };
  let first: { control: Element; x: number; y: number; time: number } | null = null;
  let isIgnoring = false;

  /** Whether the control of the first press has been removed, moved or covered. */
  const hasChanged = (): boolean => first?.control.contains(document.elementFromPoint(first.x, first.y)) === false;

  function onPointerDown(event: PointerEvent): void {
    const slop = event.pointerType === "mouse" ? MOUSE_SLOP : TOUCH_SLOP;
    isIgnoring =
      first !== null &&
      event.timeStamp - first.time < DOUBLE_PRESS_MS &&
      Math.hypot(event.clientX - first.x, event.clientY - first.y) <= slop &&
      hasChanged();
    if (isIgnoring) event.stopPropagation();
  }

  function onMouse(event: MouseEvent): void {
    // A click from the keyboard has no count.
    if (event.detail === 0) return;
    // The count also covers a user who has set a longer time for a double-click.
    isIgnoring ||= event.detail > 1 && hasChanged();
    if (isIgnoring) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") {
      const control = (event.target as Element).closest(CONTROLS);
      const isUnderPointer = control?.contains(document.elementFromPoint(event.clientX, event.clientY));
      first = control && isUnderPointer ? { control, x: event.clientX, y: event.clientY, time: event.timeStamp } : null;
    }
  }

  let enteredOn: EventTarget | null = null;
  function onKeyDown(event: KeyboardEvent): void {
    isIgnoring = false;
    if (event.key !== "Enter") return;
    if (!event.repeat) enteredOn = event.target;
    else if (event.target !== enteredOn) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  addEventListener("pointerdown", onPointerDown, options);
  addEventListener("mousedown", onMouse, options);
  addEventListener("click", onMouse, options);
  // A press beside a dialog closes it.
  addEventListener("cancel", (event) => isIgnoring && event.preventDefault(), options);
  addEventListener("keydown", onKeyDown, options);
  // Nobody does one of these between the two halves of a double-click.
  for (const type of ["keydown", "change", "paste", "drop"]) addEventListener(type, () => (first = null), options);
}
