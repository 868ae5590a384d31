interface Waiting<In, Out> {
  readonly item: In;
  readonly resolve: (result: Out | PromiseLike<Out>) => void;
  readonly reject: (error: unknown) => void;
}

/**
 * Turns a function of many items into a function of one item. Calls that arrive while a batch is running are put into
 * the next batch. So a busy service makes fewer round trips, and an idle one adds no delay. `run` returns one result for
 * each item, in order. To fail one item alone, it returns a rejected promise for that item.
 */
export function batched<In, Out>(
  run: (items: In[]) => Promise<(Out | Promise<Out>)[]>,
  maxBatchSize = Infinity,
): (item: In) => Promise<Out> {
  const waiting: Waiting<In, Out>[] = [];
  let running = false;

  async function drain(): Promise<void> {
    // Other calls from the same synchronous code can still join the first batch.
    await Promise.resolve();
    while (waiting.length > 0) {
      const batch = waiting.splice(0, maxBatchSize);
      try {
        const results = await run(batch.map(({ item }) => item));
        batch.forEach(({ resolve }, index) => resolve(results[index]));
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    running = false;
  }

  return (item) =>
    new Promise((resolve, reject) => {
      waiting.push({ item, resolve, reject });
      if (running) return;
      running = true;
      void drain();
    });
}
