import type { Day } from '../../../../shared/days.ts';
import type { Fact, ForgottenBefore } from '../../../../shared/facts.ts';
import { Failure } from '../../../../shared/failure.ts';
import { replaceLabels } from '../../../../shared/tags.ts';
import {
  assertHistory,
  checkDay,
  checkDetails,
  checkText,
  type Details,
  duplicateOf,
  requireRow,
  requireVersion,
} from './arguments.ts';
import { declareOn, relabel, resetStanding, rewriteRow, setTrust, stamp, startTrust } from './fact-rows.ts';
import { holderOf, rowWithText } from './holder.ts';
import { reconcile } from './reconcile.ts';
import type { Tx } from './tx.ts';
import { assertResumable, predecessor, replaceVersion } from './version-rows.ts';

export interface CorrectInput extends Omit<Details, 'category' | 'tags'> {
  factId: number;
  content?: string | undefined;
  validFrom?: string | null | undefined;
}

export interface Corrected {
  status: 'corrected' | 'unchanged';
  factId: number;
  /** The current version's seq. */
  version: number;
  forgottenBefore?: ForgottenBefore;
}

export interface UpdateInput extends Details {
  factId: number;
  content?: string | undefined;
  trustDelta?: number | undefined;
}

export interface Updated {
  status: 'updated';
  factId: number;
  /** The new version's seq, if the text was corrected. */
  version?: number;
  forgottenBefore?: ForgottenBefore;
}

/** The text or the start date was wrong all along. Fails as `duplicate` on another fact's text. */
export function correct(tx: Tx, input: CorrectInput): Corrected {
  const { factId, keywords, entities, source } = input;
  const given = input.content === undefined ? undefined : checkText(input.content);
  checkDetails(input);
  const day = checkDay(input.validFrom, tx.today);
  if (given === undefined && !day)
    throw new Failure('invalid', 'A correction needs new content, a new date or both.');
  if (day) assertHistory(tx, 'record a date');
  reconcile(tx, factId);
  const fact = requireRow(tx, factId);
  const content = given ?? fact.content;
  const other = rowWithText(tx.store, content) ?? factId;
  if (other !== factId) throw duplicateOf(other);

  if (content === fact.content) {
    declareOn(tx, factId, entities);
    const current = tx.layout.history ? requireVersion(tx, factId) : undefined;
    if (!day || day === current?.validFrom)
      return { status: 'unchanged', factId, version: current?.seq ?? 1 };
  }
  return {
    status: 'corrected',
    factId,
    ...replaceWrong(tx, fact, content, day, { keywords, entities, source }),
  };
}

/** Edits tags, keywords, category, trust and names in place. With new text, it is a correction. */
export function update(tx: Tx, input: UpdateInput): Updated {
  const { factId, category, tags, keywords, entities, trustDelta } = input;
  const content = input.content === undefined ? undefined : checkText(input.content);
  checkDetails(input);
  if (!Number.isFinite(trustDelta ?? 0))
    throw new Failure('invalid', 'The change in trust must be a finite number.');
  reconcile(tx, factId);
  const fact = requireRow(tx, factId);
  if (content !== undefined && content !== fact.content) {
    const holder = holderOf(tx.store, content)?.factId ?? factId;
    if (holder !== factId) throw duplicateOf(holder);
    return { status: 'updated', factId, ...replaceWrong(tx, fact, content, undefined, input) };
  }

  const wording = {
    content: fact.content,
    category: category || fact.category,
    tags: replaceLabels(fact.tags, { tags, keywords }),
  };
  relabel(tx, fact, wording.category, wording.tags);
  if (trustDelta !== undefined) setTrust(tx, factId, fact.trust + trustDelta);
  if (content !== undefined) rewriteRow(tx, fact, wording);
  declareOn(tx, factId, entities);
  const onlyKeywords =
    keywords !== undefined &&
    !entities?.length &&
    [category, tags, trustDelta].every((part) => part === undefined);
  if (!onlyKeywords) stamp(tx, factId);
  return { status: 'updated', factId };
}

function replaceWrong(
  tx: Tx,
  fact: Fact,
  content: string,
  day: Day | undefined,
  given: Omit<UpdateInput, 'factId'>,
): Pick<Corrected, 'version' | 'forgottenBefore'> {
  const { factId } = fact;
  const wording = {
    content,
    category: given.category || fact.category,
    tags: replaceLabels(fact.tags, given),
  };
  let version = 1;
  let origin = given.source?.origin;
  if (tx.layout.history) {
    const current = requireVersion(tx, factId);
    const previous = predecessor(tx, current);
    if (previous?.status === 'ended' && day !== current.validFrom) assertResumable(day, previous);
    origin ||= current.source.origin;
    const source = { ...given.source, origin };
    version = replaceVersion(tx, fact, current, {
      ...wording,
      validFrom: day ?? current.validFrom,
      source,
    }).seq;
  }
  if (content === fact.content) {
    relabel(tx, fact, wording.category, wording.tags);
    return { version };
  }
  rewriteRow(tx, fact, wording, given.entities?.length ? given.entities : undefined);
  const trustDelta = given.trustDelta ?? 0;
  if (tx.layout.modern) resetStanding(tx, factId, startTrust(tx, origin) + trustDelta);
  else setTrust(tx, factId, fact.trust + trustDelta);
  const forgottenBefore = tx.store.wasForgotten(content);
  return { version, ...(forgottenBefore && { forgottenBefore }) };
}
