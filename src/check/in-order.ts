/** The results of some work on each item, in order. The work on up to `atOnce` items goes on together. */
export async function* inOrder<Item, Result>(
  items: Iterable<Item> | AsyncIterable<Item>,
  work: (item: Item) => Promise<Result>,
  atOnce = 1,
): AsyncGenerator<Result> {
  const queue: Promise<Result>[] = [];
  for await (const item of items) {
    const result = work(item);
    // Work that fails is reported when it is awaited, and work that is never awaited does not matter.
    result.catch(() => {});
    if (queue.push(result) >= atOnce) yield queue.shift()!;
  }
  yield* queue;
}
