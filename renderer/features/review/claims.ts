// What an entry says that would go with it, and the texts from which an edit starts.

import type { Ref } from '../../../shared/entries.ts';
import type { Span } from '../../../shared/facts.ts';
import { partOf } from '../../../shared/listing.ts';
import type { Evidence } from '../../../shared/review.ts';
import type { ShownText } from '../../../shared/trace.ts';

const isMarked = ({ matches }: Evidence, claim: Span): boolean =>
  matches.some(({ start, end }) => start < claim.end && end > claim.start);

const plain = (row: Evidence, claims: Span[]): ShownText[] =>
  claims.map((claim) => ({ ...partOf(row, claim), matches: [] }));

/** The claims of `rows` on which the kept entry says nothing. */
export const claimsLost = (rows: Evidence[], kept: Ref): ShownText[] =>
  rows.flatMap((row) =>
    plain(
      row,
      row.claims.filter(({ missingFrom }) => missingFrom.includes(kept)),
    ),
  );

/** What an entry says beside the words that its item is about. */
export const otherClaims = (row: Evidence): ShownText[] =>
  plain(row, row.matches.length > 0 ? row.claims.filter((claim) => !isMarked(row, claim)) : []);

export function standingOf(
  row: Evidence,
  claim: Evidence['claims'][number],
  other: Ref,
): 'own' | 'differs' | 'same' {
  if (claim.missingFrom.includes(other)) return 'own';
  return isMarked(row, claim) ? 'differs' : 'same';
}

/** Clauses of several texts as one, with secrets masked or not. */
export function joinClaims(claims: ShownText[], show: (claim: ShownText) => string): string {
  const close = (text: string): string => text.replace(/[,;，、]?\s*$/, '').replace(/(?<![.!?。！？])$/, '.');
  return claims
    .map((claim, at) => {
      const text = show(claim).trim();
      const next = claims[at + 1]?.text ?? '';
      const runsOn = /[,;，、]$/.test(text) ? /^\P{Lu}/u.test(next) : /^(?:and|but)\s/.test(next);
      return runsOn || (claims.length === 1 && !/[,;，、]$/.test(text)) ? text : close(text);
    })
    .join(' ');
}

/**
 * All of `base`, then the claims that only another makes. One that has none of its own adds those that it words
 * differently, since that is all that it has to offer.
 */
export const startingClaims = (base: Evidence, others: Evidence[]): ShownText[] => [
  ...plain(base, [{ start: 0, end: base.content.length }]),
  ...others.flatMap((row) => {
    const own = claimsLost([row], base.ref);
    return own.length > 0
      ? own
      : plain(
          row,
          row.claims.filter((claim) => isMarked(row, claim)),
        );
  }),
];
