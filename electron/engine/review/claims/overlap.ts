import { type Claim, isListed, type Term } from './claims.ts';

/** One claim as it stands against another. */
export interface Side {
  claim: Claim;
  /** Its terms that the other has too, in its own order. */
  shared: Term[];
  /** Its terms that the other lacks. */
  own: Term[];
}

/** Names are declined in these, so only their stems can be compared. */
const DECLINES_NAMES = ['ru', 'pl', 'de'];

function spelledAlike(a: Term, b: Term, { language }: Claim): boolean {
  if (!a.spelling || !b.spelling || a.spelling === b.spelling) return true;
  if (DECLINES_NAMES.includes(language) && !(a.start === 0 && b.start === 0)) return true;
  return a.spelling.replace(/s$/, '') === b.spelling.replace(/s$/, '');
}

export const counterpart = (term: Term, other: Claim): Term | undefined =>
  other.terms.find((candidate) => candidate.id === term.id && spelledAlike(term, candidate, other));

const countOf = (terms: Term[], id: string): number => terms.filter((term) => term.id === id).length;

export function sideOf(claim: Claim, other: Claim): Side {
  const side: Side = { claim, shared: [], own: [] };
  for (const term of claim.terms) {
    const found = counterpart(term, other);
    // "Room 4 seats 4" has one 4 more than "Room 4 seats 6".
    const spent = found?.kind === 'number' && countOf(side.shared, term.id) >= countOf(other.terms, term.id);
    (found && !spent ? side.shared : side.own).push(term);
  }
  return side;
}

/** From 0 to 1: the share of all their terms that two claims have in common. */
export const similarity = (a: Side, b: Side): number =>
  (a.shared.length + b.shared.length) /
  (a.shared.length + b.shared.length + 2 * (a.own.length + b.own.length) || 1);

export const isQuantity = ({ kind }: Term): boolean => kind !== 'word' && kind !== 'name';

export const inSubject = (claim: Claim, term: Term): boolean => claim.terms.indexOf(term) < claim.subject;

/** The shared terms that one claim affirms and the other denies. */
export const flipped = (a: Side, b: Side): Term[] =>
  a.shared.filter(
    (term) => !b.shared.some((other) => other.id === term.id && other.negated === term.negated),
  );

/** Two things have changed places, and nothing else has: "Nora manages Tom", "Tom manages Nora". */
export function swapsRoles(a: Side, b: Side): boolean {
  if (a.shared.length !== b.shared.length) return false;
  const moved = a.shared.flatMap((term, at) => (term.id === b.shared[at]?.id ? [] : [at]));
  const [first = 0, second = 0] = moved;
  const [one, two] = [a.shared[first], a.shared[second]];
  if (moved.length !== 2 || !one || !two || isListed(a.claim, two)) return false;
  if (isQuantity(one) || isQuantity(two)) return one.kind === two.kind;
  // "Tom is the lead" and "the lead is Tom" are one claim, as are "dark editor" and "editor dark".
  const adjacent = second === first + 1 && (two.link === '' || two.link === '=');
  if (adjacent) return one.sense === undefined && two.sense === undefined && putsNamesFirst(one, two);
  return a.shared.every((term, at) => at === 0 || term.link === b.shared[at]?.link);
}

/** Where the verb comes last, subject and object stand side by side. */
const putsNamesFirst = (one: Term, two: Term): boolean =>
  one.start === 0 && two.kind === 'name' && two.link === '';

export const says = ({ claim }: Side, mark: 'past' | 'also' | 'became'): boolean =>
  claim.marks.includes(mark);

/** Without the asides. */
export const main = (terms: Term[]): Term[] => terms.filter(({ clause }) => clause === 0);

export const previous = ({ terms }: Claim, term: Term): Term | undefined => terms[terms.indexOf(term) - 1];
