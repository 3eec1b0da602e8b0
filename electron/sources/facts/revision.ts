import { Failure } from '../../../shared/failure.ts';
import { digest } from '../../platform/confirmations.ts';
import { type FactRecord, type History, readHistory, type StoreReader } from './store/index.ts';

/** A revision has three parts, so that an edit fails only over what it would overwrite. */
const PARTS = { wording: 1, labels: 2, trust: 3 };
export type Depth = keyof typeof PARTS;

export function revisionOf({ versions, fact }: FactRecord, depth: Depth = 'trust'): string {
  const wording = versions.map(({ seq, status, content, validFrom, validTo }) => [
    seq,
    status,
    content,
    validFrom,
    validTo,
  ]);
  const parts = [wording, [fact?.category, fact?.tags], [fact?.trust, fact?.helpfulCount]];
  return parts
    .slice(0, PARTS[depth])
    .map((part) => digest(part).slice(0, 12))
    .join('.');
}

export function requireHistory(store: StoreReader, factId: number): History {
  const history = readHistory(store, factId);
  if (!history) throw new Failure('not_found', `Fact ${factId} was not found.`);
  return history;
}

export const changedMeanwhile = (factId: number): Failure =>
  new Failure('stale', `Fact ${factId} has changed since you looked at it. Nothing was written.`);

/** Call inside the write, so that nobody can get in between the check and the edit. */
export function requireRevision(
  store: StoreReader,
  seen: { factId: number; revision: string },
  depth: Depth,
): History {
  const history = requireHistory(store, seen.factId);
  if (!seen.revision.startsWith(revisionOf(history, depth))) throw changedMeanwhile(seen.factId);
  return history;
}
