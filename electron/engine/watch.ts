import { existsSync } from 'node:fs';
import type { FactSource } from '../sources/facts/fact-source.ts';
import { prepareForEdits } from '../sources/facts/store/index.ts';
import type { Memory } from './memory.ts';

const POLL_MS = 200;
const SCRUB_RETRY_MS = 3_000;
/** A rewrite that failed for lack of room must not be tried at every turn. */
const RESTS_PER_TRY = 10;

/**
 * Follows the agent's writes, and retries a pending scrub until it is done. Each look costs one
 * `stat` and one pragma. Returns a function that stops it.
 */
export function watchStore(facts: FactSource): () => void {
  const { store } = facts;
  let seen = store.dataVersion();
  let nextScrub = 0;
  let failing = false;
  let timer: NodeJS.Timeout | undefined;

  async function look(): Promise<void> {
    const version = store.dataVersion();
    if (version !== seen) {
      await facts.sync();
      seen = version;
      facts.announce();
      // Ahead of the user's next edit. One that fails here is simply done by that edit.
      await prepareForEdits(store).catch(() => {});
    }
    const marked = store.scrubOwed || store.layout.meta.has('scrub_pending') || facts.forgetting.owedOnRecord;
    if (!marked || store.readOnly || performance.now() < nextScrub) return;
    const started = performance.now();
    nextScrub = Infinity;
    const rest = (): void => {
      nextScrub = performance.now() + Math.max(SCRUB_RETRY_MS, RESTS_PER_TRY * (performance.now() - started));
    };
    void facts.forgetting
      .idle()
      .then(() => facts.forgetting.scrub())
      .then(rest, rest);
  }

  async function poll(): Promise<void> {
    const wasFailing = failing;
    failing = await look().then(
      () => false,
      () => true,
    );
    // The window reads again, and so learns the cause or that the trouble is over.
    if (failing !== wasFailing) facts.announce();
    timer?.refresh();
  }

  timer = setTimeout(poll, POLL_MS).unref();
  return () => {
    clearTimeout(timer);
    timer = undefined;
  };
}

const DOCUMENTS_POLL_MS = 500;

/** Follows the notes, the skills and the chats, and waits for the store if there is none yet. Returns a function that stops it. */
export function watchDocuments(memory: Memory): () => void {
  const timer = setInterval(() => {
    // A failure is met again, and reported, by whoever reads next.
    memory
      .syncDocuments()
      .then(() => memory.history.sync())
      .catch(() => {});
    if (!memory.hasFacts && existsSync(memory.path)) memory.announce();
  }, DOCUMENTS_POLL_MS).unref();
  return () => clearInterval(timer);
}
