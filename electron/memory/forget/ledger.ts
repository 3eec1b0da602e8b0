import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import { type Timestamp, toTimestamp } from '../../../shared/days.ts';
import type { State, StateFile } from '../../state/state.ts';
import { normalWording, readTombstones, type Store } from '../../store/index.ts';
import { tombstoneMatcher } from '../../store/tombstones.ts';

/**
 * Restoring an older copy of a store takes its tombstones away too, and the bundled provider has none.
 * So we keep our own: for each store, the keyed hash of each forgotten wording and when it went.
 */
const LEDGER: StateFile<{ stores: Record<string, Record<string, Timestamp>> }> = {
  name: 'forgotten',
  version: 1,
  schema: z.object({ stores: z.record(z.string(), z.record(z.string(), z.string())).default({}) }),
};

export function noteForgotten(state: State, store: Store, texts: string[]): void {
  const at = toTimestamp(store.now());
  try {
    const added = Object.fromEntries(texts.map((text) => [state.hash(normalWording(text)), at]));
    state.update(LEDGER, ({ stores }) => {
      for (const path of Object.keys(stores)) if (!existsSync(dirname(path))) delete stores[path];
      stores[store.path] = { ...stores[store.path], ...added };
    });
  } catch {
    // The facts are gone by now, so a data folder that cannot be written must not cost the user the receipt.
  }
}

/** Tells when a wording was forgotten in this store, by its tombstones or ours. Both are read once. */
export function forgottenMatcher(store: Store, state?: State): (text: string) => Timestamp | undefined {
  const tombstoneOf = tombstoneMatcher(store);
  const ours = state?.read(LEDGER).stores[store.path];
  return (text) => tombstoneOf(text)?.forgottenAt ?? (state && ours?.[state.hash(normalWording(text))]);
}

/** Grows whenever `forgottenMatcher` would recognise more. 0 if it recognises nothing. */
export const forgottenCount = (store: Store, state?: State): number =>
  readTombstones(store).reduce((sum, { wordings }) => sum + wordings, 0) +
  Object.keys(state?.read(LEDGER).stores[store.path] ?? {}).length;
