// Entries set against each other, claim by claim, for a person to read. Nothing here decides that they are a pair.

import type { Span } from '../../../shared/facts.ts';
import type { EntryRow } from '../../../shared/listing.ts';
import type { ComparedClaim } from '../../../shared/review.ts';
import { placedTerms } from '../../text/terms.ts';
import { readClaim } from './claims/read-claim.ts';

const SENTENCE_END = /[.!?;](?:\s+|$)|[。！？；]+\s*|\n\s*/g;
const CLAUSE_END = /,\s+|[，、]|\s+(?=(?:and|but)\s)|\s[—–]\s/g;
/** With fewer terms, a clause is an item of a list or an aside, and stays with its neighbour. */
const FEWEST_TERMS = 2;
/** Of a larger group, each entry is set against only so many. */
const MOST_COMPARED = 12;
/** The last takes in the rest of a very long text. */
const MOST_CLAUSES = 40;

type Term = Span & { term: string };
type Text = Pick<EntryRow, 'ref' | 'content' | 'findings'>;

interface Clause extends Span {
  terms: Term[];
  stems: Set<string>;
  negations: Span[];
  /** It goes on with the sentence of the clause before it. */
  continues: boolean;
}

/** The clauses cover the whole text. None ends inside a finding, so a secret is never shown in halves. */
function clausesOf({ content, findings }: Text): Clause[] {
  const terms = placedTerms(content);
  const between = (start: number, end: number): Term[] =>
    terms.filter((term) => term.start >= start && term.start < end);
  const cutsAt = (pattern: RegExp): number[] =>
    [...content.matchAll(pattern)].map(({ 0: mark, index = 0 }) => index + mark.length);
  const sentenceEnds = [...cutsAt(SENTENCE_END), content.length];
  const starts = [0];
  for (const cut of [...sentenceEnds, ...cutsAt(CLAUSE_END)].sort((a, b) => a - b)) {
    if (starts.length === MOST_CLAUSES) break;
    const next = sentenceEnds.find((end) => end > cut) ?? cut;
    const [before, after] = [between(starts.at(-1) ?? 0, cut).length, between(cut, next).length];
    const stands = before >= FEWEST_TERMS && after >= (sentenceEnds.includes(cut) ? 1 : FEWEST_TERMS);
    if (stands && !findings.some(({ start, end }) => start < cut && cut < end)) starts.push(cut);
  }
  return starts.map((start, at) => {
    const end = starts[at + 1] ?? content.length;
    const own = between(start, end);
    const negations = readClaim(content.slice(start, end))
      .negations.filter((span) => span.end > span.start)
      .map((span) => ({ start: start + span.start, end: start + span.end }));
    return {
      start,
      end,
      terms: own,
      stems: new Set(own.map(({ term }) => term)),
      negations,
      continues: at > 0 && !sentenceEnds.includes(start),
    };
  });
}

const notIn = (terms: Term[], others: Clause[]): Term[] =>
  terms.filter(({ term }) => !others.some((other) => other.stems.has(term)));

interface Reply {
  /** Whether the other text has a claim on the same matter. */
  isAnswered: boolean;
  differing: Span[];
}

function repliesTo(ours: Clause[], theirs: Clause[]): Reply[] {
  const missing = ours.map(({ terms }) => notIn(terms, theirs));
  const shared = ours.map(({ terms }, at) => terms.length - (missing[at]?.length ?? 0));
  const isMostlyShared = ours.map((clause, at) => {
    const count = shared[at] ?? 0;
    if (2 * count < clause.terms.length) return false;
    // One word of two shows the same matter only if it is as large a part of the other claim.
    return (
      count > 1 ||
      count === clause.terms.length ||
      theirs.some(({ terms }) => 2 * notIn(terms, [clause]).length <= terms.length)
    );
  });
  // Something made them a pair: failing all else, the clause that is most like the other text.
  const most = Math.max(...shared);
  const closest =
    isMostlyShared.includes(true) || (most === 0 && ours.length > 1) ? -1 : shared.indexOf(most);
  // With the same words throughout, what differs is which clause has them.
  const hasSameWords = missing.every(({ length }) => length === 0);
  return ours.map(({ terms, negations }, at) => {
    const lacking = theirs.map((other) => notIn(terms, [other]));
    const nearest = lacking.reduce(
      (best, { length }, one) => (length < (lacking[best]?.length ?? 0) ? one : best),
      0,
    );
    const words = (hasSameWords ? lacking[nearest] : missing[at]) ?? [];
    const denials = theirs[nearest]?.negations.length ? [] : negations;
    return {
      isAnswered: isMostlyShared[at] || at === closest,
      differing: [...words, ...denials].map(({ start, end }) => ({ start, end })),
    };
  });
}

/** Words that follow one another are marked as one stretch. */
function joined(spans: Span[], content: string): Span[] {
  const stretches: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = stretches.at(-1);
    if (last && /^[ ,]?$/.test(content.slice(last.end, span.start))) last.end = Math.max(last.end, span.end);
    else stretches.push(span);
  }
  return stretches;
}

/** For each text, its claims and the words in which it differs: from the first, and the first from the second. */
export function compareTexts(texts: Text[]): { claims: ComparedClaim[]; matches: Span[] }[] {
  const read = texts.map((text) => ({ ...text, clauses: clausesOf(text) }));
  return read.map((ours) => {
    const others = read
      .slice(0, MOST_COMPARED)
      .filter((other) => other !== ours)
      .map(({ ref, clauses }) => ({ ref, replies: repliesTo(ours.clauses, clauses) }));
    const claims: ComparedClaim[] = [];
    for (const [at, { start, end, continues }] of ours.clauses.entries()) {
      const missingFrom = others.filter(({ replies }) => !replies[at]?.isAnswered).map(({ ref }) => ref);
      const last = claims.at(-1);
      // What only this text says needs no cutting within a sentence.
      if (last && continues && missingFrom.length > 0 && last.missingFrom.join() === missingFrom.join())
        last.end = end;
      else claims.push({ start, end, missingFrom });
    }
    const differing = (others[0]?.replies ?? []).flatMap((reply) => reply.differing);
    return { claims, matches: joined(differing, ours.content) };
  });
}
