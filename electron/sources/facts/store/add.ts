import type { ForgottenBefore, Version } from '../../../../shared/facts.ts';
import { composeTags } from '../../../../shared/tags.ts';
import { assertHistory, checkDay, checkDetails, checkText, type Details } from './arguments.ts';
import { clampTrust, declareOn, insertRow, startTrust } from './fact-rows.ts';
import { type Confirmed, confirm } from './feedback.ts';
import { holderOf, pastVersionOf } from './holder.ts';
import { currentVersion } from './rows.ts';
import type { Tx } from './tx.ts';
import { openVersion } from './version-rows.ts';

export interface AddInput extends Details {
  content: string;
  validFrom?: string | null | undefined;
  /** In place of the starting trust. */
  trust?: number | undefined;
}

export interface Added {
  /** With `exists` and `past_version`, nothing is stored and `factId` is the fact that has or had the text. */
  status: 'added' | 'exists' | 'past_version';
  factId: number;
  /** With `exists`: the merged copy whose text it is. */
  mergedFrom?: number;
  /** With `exists`: saying it again in another session counted as a confirmation. */
  confirmed?: Confirmed;
  /** With `past_version`. */
  past?: Version;
  /** With `added`: the text matches this tombstone. */
  forgottenBefore?: ForgottenBefore;
}

export function add(tx: Tx, input: AddInput): Added {
  const content = checkText(input.content);
  checkDetails(input);
  const holder = holderOf(tx.store, content);
  if (holder) {
    if (holder.mergedFrom === undefined) checkDay(input.validFrom, tx.today);
    declareOn(tx, holder.factId, input.entities);
    const confirmed = confirmRepeat(tx, holder.factId, input);
    return { status: 'exists', ...holder, ...(confirmed && { confirmed }) };
  }
  const past = pastVersionOf(tx.store, content);
  if (past) return { status: 'past_version', factId: past.factId, past };

  const validFrom = checkDay(input.validFrom, tx.today) ?? null;
  if (validFrom) assertHistory(tx, 'record a date');
  const wording = {
    content,
    category: input.category || 'general',
    tags: composeTags(input.tags, input.keywords),
  };
  const trust = Number.isFinite(input.trust)
    ? clampTrust(Number(input.trust))
    : startTrust(tx, input.source?.origin);
  const factId = insertRow(tx, { ...wording, trust, names: input.entities });
  if (tx.layout.history) openVersion(tx, factId, { ...wording, validFrom, source: input.source });
  const forgottenBefore = tx.store.wasForgotten(content);
  return { status: 'added', factId, ...(forgottenBefore && { forgottenBefore }) };
}

function confirmRepeat(tx: Tx, factId: number, { source }: Details): Confirmed | undefined {
  if (source?.origin !== 'said' && source?.origin !== 'confirmed') return undefined;
  if (!tx.layout.has('fact_confirmations')) return undefined;
  if ((source.sessionId || null) === (currentVersion(tx.store, factId)?.source.sessionId ?? null))
    return undefined;
  return confirm(tx, { factId, source, via: 'tool' });
}
