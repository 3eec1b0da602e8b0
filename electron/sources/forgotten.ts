import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import type { Timestamp } from '../../shared/days.ts';
import { toTimestamp } from '../../shared/days.ts';
import type { ForgottenBefore } from '../../shared/facts.ts';
import { normalWording } from '../../shared/unicode.ts';
import type { State, StateFile } from '../platform/state.ts';
import { recordForgotten } from './forgotten-wordings.ts';

const LEDGER: StateFile<{ stores: Record<string, Record<string, Timestamp>> }> = {
  name: 'forgotten',
  version: 1,
  schema: z.object({ stores: z.record(z.string(), z.record(z.string(), z.string())).default({}) }),
};

/**
 * The keyed hash of each wording that was forgotten in one place, and when it went. Restoring an older copy
 * of a store takes its tombstones away too, and notes, skills and the bundled provider have none.
 */
export class Ledger {
  readonly #state: State;
  readonly #place: string;
  #read = { stamp: '', hashes: new Map<string, Timestamp>() };

  constructor(state: State, place: string) {
    this.#state = state;
    this.#place = place;
  }

  get size(): number {
    return this.#hashes().size;
  }

  when(text: string): ForgottenBefore | undefined {
    const hashes = this.#hashes();
    const forgottenAt = hashes.size > 0 ? hashes.get(this.#hash(text)) : undefined;
    return forgottenAt === undefined ? undefined : { factId: null, forgottenAt };
  }

  add(texts: string[], now = new Date()): void {
    if (texts.length === 0) return;
    recordForgotten(this.#state, [this.#place], texts);
    try {
      const added = Object.fromEntries(texts.map((text) => [this.#hash(text), toTimestamp(now)]));
      this.#state.update(LEDGER, ({ stores }) => {
        for (const path of Object.keys(stores)) if (!existsSync(dirname(path))) delete stores[path];
        stores[this.#place] = { ...stores[this.#place], ...added };
      });
    } catch {
      // The text is gone by now, so a data folder that cannot be written must not cost the user the receipt.
    }
  }

  #hash(text: string): string {
    return this.#state.hash(normalWording(text));
  }

  #hashes(): Map<string, Timestamp> {
    const stamp = this.#state.stamp(LEDGER);
    if (stamp !== this.#read.stamp)
      this.#read = {
        stamp,
        hashes: new Map(Object.entries(this.#state.read(LEDGER).stores[this.#place] ?? {})),
      };
    return this.#read.hashes;
  }
}
