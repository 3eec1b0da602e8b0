import { type Day, dayFault } from '../../../../shared/days.ts';
import { CATEGORIES, type Fact, ORIGINS, type Provenance, type Version } from '../../../../shared/facts.ts';
import { Failure } from '../../../../shared/failure.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import { codePoints, trim } from '../../../../shared/unicode.ts';
import { needsPlugin } from './faults.ts';
import { readHistory } from './records.ts';
import { currentVersion, rowOf } from './rows.ts';
import type { Tx } from './tx.ts';

/** What a write may carry besides its text. A part that is left out is kept or takes its default. */
export interface Details {
  category?: string | undefined;
  /** The user's own tags, comma-separated. */
  tags?: string | undefined;
  keywords?: string[] | undefined;
  /** Names to link and mark as declared. */
  entities?: string[] | undefined;
  /** Its `origin` also sets the starting trust. */
  source?: Partial<Provenance> | undefined;
}

/** Half of a surrogate pair is not UTF-8, and the agent could not read the row back. */
function assertWellFormed(text: string, what: string): void {
  if (/\p{Cs}/u.test(text)) throw new Failure('invalid', `The ${what} is not valid Unicode.`);
}

function assertWithin(limit: number, text: string, what: string): void {
  if (text.length > limit && (text.length > 2 * limit || codePoints(text) > limit)) {
    throw new Failure(
      'too_long',
      `The ${what} is too long: the limit is ${limit.toLocaleString('en')} characters.`,
    );
  }
}

export function checkText(given: string): string {
  const text = trim(given);
  if (!text) throw new Failure('invalid', 'The content must not be empty.');
  assertWithin(LIMITS.factText, text, 'content');
  assertWellFormed(text, 'content');
  return text;
}

function assertOneOf(choices: readonly string[], given: string | null | undefined, what: string): void {
  if (given && !choices.includes(given))
    throw new Failure('invalid', `The ${what} must be one of ${choices.join(', ')}.`);
}

export function checkDetails({ category, tags = '', keywords = [], source = {} }: Details): void {
  assertOneOf(CATEGORIES, category, 'category');
  assertOneOf(ORIGINS, source.origin, 'origin');
  assertWithin(LIMITS.tags, tags, 'list of tags');
  assertWellFormed(
    [tags, ...keywords, ...Object.values(source)].join(' '),
    'text of a tag, keyword or source',
  );
}

/** A plausible day, no later than today. A blank one counts as left out. */
export function checkDay(given: string | null | undefined, today: Day): Day | undefined {
  const day = trim(given ?? '');
  if (!day) return undefined;
  const fault = dayFault(day, today);
  if (fault) throw new Failure('invalid', fault);
  return day;
}

export function assertHistory(tx: Tx, what: string): void {
  if (!tx.layout.history) throw needsPlugin(what);
}

/** Says what became of a fact that has no row. */
export function notCurrent(tx: Tx, factId: number): Failure {
  const history = readHistory(tx.store, factId);
  if (history?.state === 'ended')
    return new Failure('refused', `Fact ${factId} has already ended. Resume or revert it first.`);
  if (history?.merge)
    return new Failure('not_found', `Fact ${factId} was merged into fact ${history.merge.intoFactId}.`);
  return new Failure(
    'not_found',
    `Fact ${factId} was ${history?.state === 'forgotten' ? 'forgotten' : 'not found'}.`,
  );
}

export function requireRow(tx: Tx, factId: number): Fact {
  const fact = rowOf(tx.store, factId);
  if (!fact) throw notCurrent(tx, factId);
  return fact;
}

/** After reconciliation, every row has one. */
export function requireVersion(tx: Tx, factId: number): Version {
  const version = currentVersion(tx.store, factId);
  if (!version) throw notCurrent(tx, factId);
  return version;
}

export const duplicateOf = (factId: number): Failure =>
  new Failure('duplicate', `Fact ${factId} already has that text.`, { duplicateOf: factId });
