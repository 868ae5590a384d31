/** A whole number below `bound`. */
export type Random = (bound: number) => number;

/** A linear congruential generator. The same seed always gives the same numbers. */
export function createRandom(seed: number): Random {
  let state = seed | 0;
  return (bound) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) | 0;
    return Math.floor(((state >>> 0) / 2 ** 32) * bound);
  };
}

/** The Fisher-Yates shuffle, in place. */
export function shuffle<List extends number[] | Int32Array>(list: List, random: Random): List {
  for (let last = list.length - 1; last > 0; last--) {
    const other = random(last + 1);
    const value = list[last];
    list[last] = list[other];
    list[other] = value;
  }
  return list;
}
