import type { Timestamp } from '../../../../shared/days.ts';
import type { Provenance } from '../../../../shared/facts.ts';
import { Failure } from '../../../../shared/failure.ts';
import { requireRow } from './arguments.ts';
import { clampTrust, relabel, setTrust, stamp } from './fact-rows.ts';
import { needsPlugin } from './faults.ts';
import { LIST, list } from './queries.ts';
import { currentVersion, selectMerges } from './rows.ts';
import type { Tx } from './tx.ts';
import type { StoreReader } from './write-cache.ts';

const HELPFUL = 0.05;
const UNHELPFUL = -0.1;
const CONFIRMED = 0.05;

export interface Feedback {
  factId: number;
  oldTrust: number;
  newTrust: number;
  helpfulCount: number;
}

export function feedback(tx: Tx, { factId, helpful }: { factId: number; helpful: boolean }): Feedback {
  const fact = requireRow(tx, factId);
  tx.touch(factId);
  const newTrust = clampTrust(fact.trust + (helpful ? HELPFUL : UNHELPFUL));
  const helpfulCount = fact.helpfulCount + Number(helpful);
  tx.sql.run(
    'UPDATE facts SET trust_score = ?, helpful_count = ? WHERE fact_id = ?',
    newTrust,
    helpfulCount,
    factId,
  );
  if (!tx.layout.modern) stamp(tx, factId);
  return { factId, oldTrust: fact.trust, newTrust, helpfulCount };
}

export interface RestoreInput {
  factId: number;
  category?: string;
  /** As stored, keywords included. */
  tags?: string;
  trust?: number;
  helpfulCount?: number;
}

/** Puts earlier values back exactly, for Undo. */
export function restore(tx: Tx, input: RestoreInput): void {
  const fact = requireRow(tx, input.factId);
  const {
    factId,
    category = fact.category,
    tags = fact.tags,
    trust = fact.trust,
    helpfulCount = fact.helpfulCount,
  } = input;
  if (!Number.isFinite(trust) || !Number.isInteger(helpfulCount) || helpfulCount < 0) {
    throw new Failure('invalid', 'Trust must be a finite number, and a count a whole one.');
  }
  tx.touch(factId);
  relabel(tx, fact, category, tags);
  tx.sql.run(
    'UPDATE facts SET trust_score = ?, helpful_count = ? WHERE fact_id = ?',
    clampTrust(trust),
    helpfulCount,
    factId,
  );
}

/** Adds to the recall counts, given as [factId, times]. Facts that are no longer current are skipped. */
export function countRecalls(tx: Tx, counts: Iterable<[number, number]>): void {
  for (const [factId, times] of counts) {
    tx.sql.run(
      'UPDATE facts SET retrieval_count = coalesce(retrieval_count, 0) + ? WHERE fact_id = ?',
      times,
      factId,
    );
  }
}

export interface Confirmation {
  /** The fact itself, or a copy that was merged into it. */
  factId: number;
  confirmedAt: Timestamp;
  sessionId: string | null;
  userId: string | null;
  via: string | null;
}

/** A fact's own, and those of the copies merged into its current version. */
export function readConfirmations(store: StoreReader, factId: number): Confirmation[] {
  return store.read(() => {
    if (!store.layout.has('fact_confirmations')) return [];
    const versionId = currentVersion(store, factId)?.versionId ?? null;
    const copies = selectMerges(store, 'into_fact_id = ? AND into_version_id = ?', factId, versionId);
    return store.sql.all<Confirmation>(
      `SELECT fact_id AS factId, confirmed_at AS confirmedAt, session_id AS sessionId, user_id AS userId, via
       FROM fact_confirmations WHERE fact_id IN ${LIST} ORDER BY rowid`,
      list([factId, ...copies.map(({ fromFactId }) => fromFactId)]),
    );
  });
}

/** The origin to show: a fact that has confirmations of its own counts as confirmed, unless it was said. */
export const shownOrigin = (stored: string | null, ownConfirmations: number): string | null =>
  ownConfirmations > 0 && stored !== 'said' ? 'confirmed' : stored;

export interface ConfirmInput {
  factId: number;
  source?: Partial<Provenance> | undefined;
  via?: 'feedback' | 'tool';
}

export interface Confirmed {
  factId: number;
  /** False if this session had confirmed it already. */
  confirmed: boolean;
  confirmations: number;
  trust: number;
  origin: string | null;
}

/** Counts once per session, and raises trust once per person. */
export function confirm(tx: Tx, { factId, source = {}, via = 'feedback' }: ConfirmInput): Confirmed {
  if (!tx.layout.has('fact_confirmations')) throw needsPlugin('record confirmations', '0.15');
  let { trust } = requireRow(tx, factId);
  tx.touch(factId);
  const session = source.sessionId || `day:${tx.today}`;
  const user = source.userId || null;
  const earlier = readConfirmations(tx.store, factId);
  const confirmed = earlier.every(({ sessionId }) => sessionId !== session);
  if (confirmed) {
    tx.sql.run(
      'INSERT INTO fact_confirmations (fact_id, confirmed_at, session_id, user_id, via) VALUES (?, ?, ?, ?, ?)',
      ...[factId, tx.now, session, user, via],
    );
    if (!user || earlier.every(({ userId }) => userId !== user)) {
      trust = clampTrust(Number((trust + CONFIRMED).toFixed(6)));
      setTrust(tx, factId, trust);
    }
  }
  const own = earlier.filter((row) => row.factId === factId).length + Number(confirmed);
  const origin = shownOrigin(currentVersion(tx.store, factId)?.source.origin ?? null, own);
  return { factId, confirmed, confirmations: earlier.length + Number(confirmed), trust, origin };
}
