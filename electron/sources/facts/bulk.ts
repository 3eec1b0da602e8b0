import { setTimeout as sleep } from 'node:timers/promises';
import type { BulkAction, UndoStep } from '../../../shared/contract/memory.ts';
import { isFailure, type Reply, toFailureData } from '../../../shared/failure.ts';
import { parseTags, splitList } from '../../../shared/tags.ts';
import type { Work } from '../../platform/jobs.ts';
import * as edits from './edits.ts';
import type { FactSource } from './fact-source.ts';
import { changedMeanwhile, requireHistory, revisionOf } from './revision.ts';
import type { Tx } from './store/index.ts';

const BATCH_MS = 40;
/** A waiting agent polls for the lock, so it needs a real gap to get in. */
const GAP_MS = 10;
/** After its first tries SQLite polls only every 100 ms, so now and then a gap must be longer than that. */
const LONG_GAP_MS = 110;
const LONG_GAP_EVERY_MS = 700;

/**
 * Runs `operation` on each item, in transactions short enough for the agent and the window. A refused
 * item does not stop the rest. If the run is cancelled or fails part-way, what was committed is still
 * reported, and the remaining items carry that failure.
 */
export async function writeEach<Item, T>(
  source: FactSource,
  items: readonly Item[],
  operation: (tx: Tx, item: Item) => T,
  work: Work & { label?: string } = {},
): Promise<Reply<T>[]> {
  const replies: Reply<T>[] = [];
  const batch = (tx: Tx): Reply<T>[] => {
    const deadline = performance.now() + BATCH_MS;
    const done: Reply<T>[] = [];
    for (
      let at = replies.length;
      at < items.length && (done.length === 0 || performance.now() < deadline);
      at++
    ) {
      done.push(tx.attempt(() => operation(tx, items[at] as Item)));
    }
    return done;
  };
  let rested = performance.now();
  const giveWay = async (): Promise<void> => {
    if (performance.now() - rested < LONG_GAP_EVERY_MS) return sleep(GAP_MS);
    await sleep(LONG_GAP_MS);
    rested = performance.now();
  };
  try {
    while (replies.length < items.length) {
      if (replies.length > 0) await giveWay();
      replies.push(...(await source.write(batch, work.signal)));
      work.progress?.({ label: work.label ?? 'Saving', done: replies.length, total: items.length });
    }
  } catch (error) {
    if (replies.length === 0 || !(isFailure(error) || work.signal?.aborted)) throw error;
    while (replies.length < items.length) replies.push({ ok: false, error: toFailureData(error) });
  }
  return replies;
}

export function applyBulkAction(
  tx: Tx,
  { factId, seq }: { factId: number; seq: number },
  action: BulkAction,
): UndoStep[] {
  const history = requireHistory(tx.store, factId);
  const current = history.versions.find(({ status }) => status === 'current');
  if (current && current.seq !== seq) throw changedMeanwhile(factId);
  const seen = { factId, revision: revisionOf(history) };
  switch (action.kind) {
    case 'end':
      return edits.end(tx, { ...seen, validTo: action.validTo }).undo;
    case 'category':
      return edits.label(tx, { ...seen, category: action.category }).undo;
    case 'feedback':
      return edits.feedback(tx, { ...seen, helpful: action.helpful }).undo;
    case 'tag': {
      const tags = new Set([...splitList(parseTags(current?.tags ?? '').tags), ...splitList(action.tag)]);
      return edits.label(tx, { ...seen, tags: [...tags].join(', ') }).undo;
    }
  }
}
