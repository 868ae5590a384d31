import { once } from "../core/once.js";

/** No name has more UTF-16 units than this, and Postgres refuses a pattern that is much longer. */
const LONGEST_SEARCH = 2000;
/** Unicode has no letter with case in its later planes. */
const CASED_CODE_POINTS = 0x20000;
/** A name cannot contain NUL. */
const MATCHES_NOTHING = "\\u0000";

/** The same character for every case of one letter, as for Σ, σ and ς. */
function foldCase(character: string): string {
  const upper = character.toUpperCase();
  // ß becomes SS, which is two letters.
  const [folded] = (upper.length === character.length ? upper : character).toLowerCase();
  return folded;
}

/** For each folded letter, its other forms. */
const otherCases = once(() => {
  const forms = new Map<string, string>();
  for (let code = 0; code < CASED_CODE_POINTS; code++) {
    const character = String.fromCodePoint(code);
    const folded = foldCase(character);
    if (folded !== character) forms.set(folded, (forms.get(folded) ?? "") + character);
  }
  return forms;
});

function escape(character: string): string {
  return `\\U${character.codePointAt(0)?.toString(16).padStart(8, "0")}`;
}

/**
 * A Postgres regular expression that finds `text` in any letter case. ILIKE and lower() depend on the database's locale,
 * and under the C locale they know only ASCII letters.
 */
export function patternFor(text: string): string {
  if (text.length > LONGEST_SEARCH) return MATCHES_NOTHING;
  return Array.from(text, (character) => {
    const folded = foldCase(character);
    return `[${Array.from(folded + (otherCases().get(folded) ?? ""), escape).join("")}]`;
  }).join("");
}
