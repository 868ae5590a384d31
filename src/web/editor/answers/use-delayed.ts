import { useEffect, useState } from "react";

/** Most answers come within this time. */
const DELAY_MS = 250;

/** Gives a final value at once, and a temporary one only if it lasts, so that "Solving…" does not flicker. */
export function useDelayed<Value extends string | number | null>(value: Value, isFinal: boolean): Value {
  const [shown, setShown] = useState(value);
  if (isFinal && shown !== value) setShown(value);
  useEffect(() => {
    const timer = setTimeout(() => setShown(value), DELAY_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return shown;
}
