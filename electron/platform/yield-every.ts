import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 8;

/**
 * For long loops on the thread that answers the window. Await the result in each turn: it lets
 * waiting calls in once a slice of time is used up, and throws if the work was cancelled.
 */
export function yieldEvery(signal?: AbortSignal): () => Promise<void> | undefined {
  let since = performance.now();
  return () => {
    if (performance.now() - since < SLICE_MS) return undefined;
    return setImmediate().then(() => {
      signal?.throwIfAborted();
      since = performance.now();
    });
  };
}
