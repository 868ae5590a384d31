/** One figure, or Pathboard's time and the time that it is compared with. */
export interface Measurement {
  readonly title: string;
  readonly unit: string;
  readonly ours: number;
  readonly theirs?: number;
  /** For a comparison: how many times faster ours should be, in the mean and on the worst map. */
  readonly faster?: number;
  readonly fasterOnAll?: number;
  /** The most that the figure should be, or for a comparison how many times longer ours may take. */
  readonly atMost?: number;
}

/** The parts of a benchmark that make their own maps, by name. */
export type Cases = Record<string, () => Promise<Measurement[]>>;

export function pair(title: string, ours: number, theirs: number, target: Partial<Measurement> = {}): Measurement {
  return { title, unit: "µs", ours, theirs, ...target };
}

/** Does the work, and returns the cost that it found. */
export type Search<Item> = (item: Item) => number | null;

const TURNS = 6;

/** In ms. The lesser of the clock's time and the processor's, since other programs add to one and V8's threads to the other. */
export function timed<Value>(work: () => Value): [Value, number] {
  const [began, used] = [performance.now(), process.cpuUsage()];
  const value = work();
  const { user, system } = process.cpuUsage(used);
  return [value, Math.min(performance.now() - began, (user + system) / 1000)];
}

export function assertSameCost(cost: number | null, expected: number | null, item: unknown): void {
  if (cost === expected || Math.abs((cost ?? NaN) - (expected ?? NaN)) < 1e-6) return;
  throw new Error(`Two contenders found the costs ${expected} and ${cost} for ${JSON.stringify(item)}`);
}

/**
 * Each side's mean µs for one item, in its best pass over all the items. The sides take turns until each has had
 * `allowanceMs`. With `mustAgree`, it throws unless they find the same costs.
 */
export function compare<Item>(
  sides: readonly Search<Item>[],
  items: readonly Item[],
  allowanceMs: number,
  mustAgree = true,
): number[] {
  let expected: (number | null)[] | undefined;
  const best = sides.map((search) => {
    // So that no side pays for the garbage of the one before.
    globalThis.gc?.();
    const [costs, ms] = timed(() => items.map((item) => search(item)));
    if (mustAgree) costs.forEach((cost, index) => assertSameCost(cost, (expected ??= costs)[index], items[index]));
    return ms;
  });
  const spent = [...best];
  for (let turn = 1; turn <= TURNS; turn++) {
    sides.forEach((search, side) => {
      while (spent[side] < (allowanceMs * turn) / TURNS) {
        const [, ms] = timed(() => items.forEach((item) => search(item)));
        best[side] = Math.min(best[side], ms);
        spent[side] += ms;
      }
    });
  }
  return best.map((ms) => (1000 * ms) / items.length);
}

/** The index of the fastest side. One that has taken twice as long as another, and over 100 ms, is stopped early. */
export function findFastest<Item>(sides: readonly Search<Item>[], items: readonly Item[]): number {
  let running = sides.map((search, index) => ({ search, index, ms: 0 }));
  for (const item of items) {
    for (const side of running) side.ms += timed(() => side.search(item))[1];
    running.sort((a, b) => a.ms - b.ms);
    running = running.filter(({ ms }) => ms < 100 || ms <= 2 * running[0].ms);
    if (running.length === 1) break;
  }
  return running[0].index;
}
