import type { Day } from '../../../../shared/days.ts';
import type { Fact, ForgottenBefore } from '../../../../shared/facts.ts';
import { Failure } from '../../../../shared/failure.ts';
import { composeTags, parseTags } from '../../../../shared/tags.ts';
import {
  assertHistory,
  checkDay,
  checkDetails,
  checkText,
  type Details,
  duplicateOf,
  notCurrent,
  requireVersion,
} from './arguments.ts';
import { declareOn, removeRow, resetStanding, restoreRow, rewriteRow, startTrust } from './fact-rows.ts';
import { holderOf } from './holder.ts';
import { reconcile } from './reconcile.ts';
import { headVersion, rowOf } from './rows.ts';
import type { Tx } from './tx.ts';
import {
  assertAfterStart,
  assertResumable,
  closeVersion,
  endAt,
  openVersion,
  replaceVersion,
} from './version-rows.ts';

export interface ChangeInput extends Details {
  factId: number;
  content: string;
  validFrom?: string | null | undefined;
}

export interface Changed {
  /** With `exists`, `factId` is the other fact that already says it. */
  status: 'changed' | 'resumed' | 'exists';
  factId: number;
  /** The new version's seq. Absent with `exists`. */
  version?: number;
  /** With `changed`, in a file with history: where the old version now ends. */
  previousUntil?: Day;
  /** With `changed`: the old text had keywords and none were given for the new one. */
  keywordsCleared?: boolean;
  /** With `exists`: the fact that was ended in the other's favour. */
  ended?: number;
  forgottenBefore?: ForgottenBefore;
}

/** The fact was true and now something else is. An ended fact is resumed. */
export function change(tx: Tx, input: ChangeInput): Changed {
  const content = checkText(input.content);
  checkDetails(input);
  const day = checkDay(input.validFrom, tx.today);
  if (day) assertHistory(tx, 'record a date');
  reconcile(tx, input.factId);
  const fact = rowOf(tx.store, input.factId);
  const result = fact
    ? changeCurrent(tx, fact, { ...input, content }, day)
    : resume(tx, { ...input, content }, day);
  const forgottenBefore = result.status === 'exists' ? undefined : tx.store.wasForgotten(content);
  return { ...result, ...(forgottenBefore && { forgottenBefore }) };
}

function changeCurrent(tx: Tx, fact: Fact, input: ChangeInput, day: Day | undefined): Changed {
  const { factId, content, source } = input;
  if (content === fact.content)
    throw new Failure('refused', `Fact ${factId} already has the same text. To move its date, correct it.`);
  const old = parseTags(fact.tags);
  const wording = {
    content,
    category: input.category || fact.category,
    tags: composeTags(input.tags ?? old.tags, input.keywords),
  };
  const names = input.entities?.length ? input.entities : undefined;
  const keywordsCleared = old.keywords.length > 0 && input.keywords === undefined;
  const holder = holderOf(tx.store, content)?.factId ?? factId;
  if (!tx.layout.history) {
    if (holder !== factId) throw duplicateOf(holder);
    rewriteRow(tx, fact, wording, names);
    return { status: 'changed', factId, version: 1, keywordsCleared };
  }

  const current = requireVersion(tx, factId);
  assertAfterStart(day, current, 'current');
  const end = endAt(tx, day);
  if (holder !== factId) {
    closeVersion(tx, current, 'ended', fact.trust, end);
    removeRow(tx, fact);
    declareOn(tx, holder, names);
    return { status: 'exists', factId: holder, ended: factId };
  }
  const { seq } = replaceVersion(tx, fact, current, { ...wording, validFrom: day ?? null, source }, end);
  rewriteRow(tx, fact, wording, names);
  resetStanding(tx, factId, startTrust(tx, source?.origin));
  return { status: 'changed', factId, version: seq, previousUntil: end.validTo, keywordsCleared };
}

function resume(tx: Tx, input: ChangeInput, day: Day | undefined): Changed {
  const { factId, content, source, tags, keywords } = input;
  const head = headVersion(tx.store, factId);
  if (head?.status !== 'ended') throw notCurrent(tx, factId);
  assertResumable(day, head);
  const holder = holderOf(tx.store, content);
  if (holder) {
    declareOn(tx, holder.factId, input.entities);
    return { status: 'exists', factId: holder.factId };
  }
  const wording = {
    content,
    category: input.category || head.category,
    tags: tags === undefined && keywords === undefined ? head.tags : composeTags(tags, keywords),
  };
  const { seq } = openVersion(tx, factId, {
    ...wording,
    validFrom: day ?? null,
    source,
    supersedes: head.versionId,
  });
  const trust = startTrust(tx, source?.origin);
  restoreRow(tx, factId, wording, trust, input.entities);
  resetStanding(tx, factId, trust);
  return { status: 'resumed', factId, version: seq };
}
