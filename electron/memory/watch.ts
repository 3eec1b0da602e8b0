import { prepareForEdits } from '../store/index.ts';
import type { Memory } from './memory.ts';

const POLL_MS = 200;
const SCRUB_RETRY_MS = 3_000;
/** A rewrite that failed for lack of room must not be tried at every turn. */
const RESTS_PER_TRY = 10;

/**
 * Follows the agent's writes, and retries a pending scrub until it is done. Each look costs one
 * `stat` and one pragma. Returns a function that stops it.
 */
export function watch(memory: Memory): () => void {
  const { store } = memory;
  let seen = store.dataVersion();
  let nextScrub = 0;
  let failing = false;
  let timer: NodeJS.Timeout | undefined;

  async function look(): Promise<void> {
    const version = store.dataVersion();
    if (version !== seen) {
      await memory.sync();
      seen = version;
      memory.announce();
      // Ahead of the user's next edit. One that fails here is simply done by that edit.
      await prepareForEdits(store).catch(() => {});
    }
    const marked = store.scrubOwed || store.layout.meta.has('scrub_pending');
    if (!marked || store.readOnly || performance.now() < nextScrub) return;
    const started = performance.now();
    nextScrub = Infinity;
    const rest = (): void => {
      nextScrub = performance.now() + Math.max(SCRUB_RETRY_MS, RESTS_PER_TRY * (performance.now() - started));
    };
    void memory.forgetting
      .idle()
      .then(() => memory.forgetting.scrub())
      .then(rest, rest);
  }

  async function poll(): Promise<void> {
    const wasFailing = failing;
    failing = await look().then(
      () => false,
      () => true,
    );
    // The window reads again, and so learns the cause or that the trouble is over.
    if (failing !== wasFailing) memory.announce();
    timer?.refresh();
  }

  timer = setTimeout(poll, POLL_MS).unref();
  return () => {
    clearTimeout(timer);
    timer = undefined;
  };
}
