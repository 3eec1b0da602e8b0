import { assertHistory, checkDay, requireRow, requireVersion } from './arguments.ts';
import { removeRow } from './fact-rows.ts';
import { reconcile } from './reconcile.ts';
import type { Tx } from './tx.ts';
import { assertAfterStart, closeVersion, type End, endAt } from './version-rows.ts';

export interface EndInput {
  factId: number;
  validTo?: string | null | undefined;
}

export interface Ended extends End {
  status: 'ended';
  factId: number;
}

/** The fact stopped being true. Its history stays. */
export function end(tx: Tx, { factId, validTo }: EndInput): Ended {
  assertHistory(tx, 'end a fact');
  const day = checkDay(validTo, tx.today);
  reconcile(tx, factId);
  const fact = requireRow(tx, factId);
  const current = requireVersion(tx, factId);
  assertAfterStart(day, current, 'current');
  const bound = endAt(tx, day);
  closeVersion(tx, current, 'ended', fact.trust, bound);
  removeRow(tx, fact);
  return { status: 'ended', factId, ...bound };
}
