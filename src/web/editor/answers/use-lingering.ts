import { useEffect, useState } from "react";

/** Most answers come within this time. */
const LINGER_MS = 250;

/** Follows a final value at once, but a passing one only if it lasts, so that "Solving…" does not flicker. */
export function useLingering<Value extends string | number | null>(value: Value, isFinal: boolean): Value {
  const [shown, setShown] = useState(value);
  if (isFinal && shown !== value) setShown(value);
  useEffect(() => {
    const timer = setTimeout(() => setShown(value), LINGER_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return shown;
}
