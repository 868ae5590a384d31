/** A full turn. */
const TURN = 4;

/** The directions from one point that walls hide. A shadow includes its edges. */
export class Shadows {
  /** Ranges of angles, in order and apart from each other. */
  #merged: [first: number, last: number][] = [];
  #added: [first: number, last: number][] = [];

  get isFull(): boolean {
    return this.#merged.length === 1 && this.#merged[0][1] - this.#merged[0][0] === TURN;
  }

  /** The shadow of the segment between two points. It counts after the next `merge`. Seen from its end, it has none. */
  add(u: number, v: number, otherU: number, otherV: number): void {
    const [first, last] = [angleOf(u, v), angleOf(otherU, otherV)].sort((a, b) => a - b);
    if (last - first > TURN / 2) this.#added.push([0, first], [last, TURN]);
    else if (last > first) this.#added.push([first, last]);
  }

  merge(): void {
    if (this.#added.length === 0) return;
    const all = this.#merged.concat(this.#added).sort((a, b) => a[0] - b[0]);
    this.#merged = [all[0]];
    this.#added = [];
    for (const range of all) {
      const previous = this.#merged[this.#merged.length - 1];
      if (range[0] <= previous[1]) previous[1] = Math.max(previous[1], range[1]);
      else this.#merged.push(range);
    }
  }

  covers(u: number, v: number): boolean {
    const merged = this.#merged;
    const angle = angleOf(u, v);
    let [low, high] = [0, merged.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (merged[middle][1] < angle) low = middle + 1;
      else high = middle;
    }
    return low < merged.length && merged[low][0] <= angle;
  }
}

/** A pseudo-angle, from 0 to below TURN. It is one division, so equal directions get exactly equal values. */
function angleOf(u: number, v: number): number {
  const slope = u / (Math.abs(u) + Math.abs(v));
  return v >= 0 ? 1 - slope : 3 + slope;
}
