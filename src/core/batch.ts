interface Waiting<In, Out> {
  readonly item: In;
  readonly resolve: (result: Out | PromiseLike<Out>) => void;
  readonly reject: (error: unknown) => void;
}

/**
 * Turns a function of many items into a function of one. Calls made while a batch is under way go together in the
 * next, so a busy service saves round trips and an idle one waits for no timer. `run` answers in the items' order,
 * and fails a single item by answering it with a rejected promise.
 */
export function batched<In, Out>(
  run: (items: In[]) => Promise<(Out | Promise<Out>)[]>,
  mostAtOnce = Infinity,
): (item: In) => Promise<Out> {
  const waiting: Waiting<In, Out>[] = [];
  let running = false;

  async function drain(): Promise<void> {
    // Lets the calls of the same turn join the first batch.
    await Promise.resolve();
    while (waiting.length > 0) {
      const batch = waiting.splice(0, mostAtOnce);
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
