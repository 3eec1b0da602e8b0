// What one action has written, wherever it wrote it, so that it can be taken back. It lives in RAM only.

import { AsyncLocalStorage } from 'node:async_hooks';
import type { FactChange } from './store/snapshots.ts';

/** Takes back one write outside the fact store. Both fail as `stale` if another writer has been there since. */
export interface Reversal {
  check?(): void;
  restore(): unknown;
}

export class Journal {
  /** False for an action that will not be undone, of which it is enough to know where it wrote. */
  readonly keepsRows: boolean;
  /** By the path of each store that was written to, in the order of writing. */
  readonly stores = new Map<string, FactChange[]>();
  readonly reversals: Reversal[] = [];
  /** The notes, and the lines of skills, that it took out or reworded. */
  readonly oldTexts: string[] = [];
  /** What went wrong beside it, though it was done. */
  readonly warnings = new Set<string>();
  /** Timers that the action started still see it, and what they write is no part of it. */
  isOpen = true;

  constructor(keepsRows: boolean) {
    this.keepsRows = keepsRows;
  }

  addRows(store: string, changes: FactChange[]): void {
    this.stores.set(store, [...(this.stores.get(store) ?? []), ...changes]);
  }
}

const journals = new AsyncLocalStorage<Journal>();

/** The journal of the action that the caller is part of. */
export function currentJournal(): Journal | undefined {
  const journal = journals.getStore();
  return journal?.isOpen ? journal : undefined;
}

export async function withJournal<T>(journal: Journal, work: () => T | Promise<T>): Promise<T> {
  try {
    return await journals.run(journal, work);
  } finally {
    journal.isOpen = false;
  }
}
