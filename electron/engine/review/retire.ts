// Taking a fact out of the agent's reach, in a way that Undo can take back.

import type { UndoStep } from '../../../shared/contract/memory.ts';
import * as edits from '../../sources/facts/edits.ts';
import { requireRow } from '../../sources/facts/store/arguments.ts';
import { rebuildIndexes } from '../../sources/facts/store/erase.ts';
import { removeRow } from '../../sources/facts/store/fact-rows.ts';
import type { Tx } from '../../sources/facts/store/index.ts';
import type { Memory } from '../memory.ts';

/** It ends. In a store with no history its row is deleted, as the provider's own `remove` does. */
export function retire(tx: Tx, factId: number): UndoStep[] {
  if (tx.layout.history) return edits.end(tx, edits.asItStands(tx, factId)).undo;
  tx.touch(factId);
  removeRow(tx, requireRow(tx, factId));
  return [];
}

/** Nothing is left to forget a deleted fact by, so its words leave the file now, where that is quick. */
export async function clearDeleted({ facts }: Memory): Promise<void> {
  if (facts.isLarge) return;
  await facts
    .write(rebuildIndexes)
    .then(() => facts.forgetting.scrub())
    .catch(() => {});
}
