import { type Claim, isListed, isVerb, type Term } from './claims.ts';
import { flipped, inSubject, type Side, swapsRoles } from './overlap.ts';

/** Words that a rewording adds or drops freely, by their English stems. */
const LIGHT = new Set(
  'mode option set thing style base go get take make happen hold place occur time have listen system unit address'.split(
    ' ',
  ),
);

/** With fewer terms in common, one more term makes another claim. */
const ENOUGH_SHARED = 4;

/** A difference in one of these is never a matter of wording. */
const isDecisive = (term: Term): boolean =>
  term.kind !== 'word' ||
  term.negated ||
  term.among !== undefined ||
  term.sense === 'before' ||
  term.sense === 'after';

/** "Prefers metric units" and "wants to be asked first" are orders to the agent, put politely. */
const onlyWishes = ({ subject, terms }: Claim, term: Term): boolean =>
  subject === 0 &&
  terms.length > 2 &&
  (term.sense === 'prefer' ||
    (term.sense === 'like' && terms[1]?.link === 'to' && terms[1].word.endsWith('ed')));

const isLight = (claim: Claim, term: Term): boolean =>
  term.kind === 'word' &&
  (term.sense === 'use' || onlyWishes(claim, term) || (claim.language === 'en' && LIGHT.has(term.id)));

/** "Flowerpot" and "flower pot", "wifi" and "Wi-Fi". */
const joins = ({ own: [whole, ...more] }: Side, { own }: Side): boolean =>
  more.length === 0 &&
  own.length <= 2 &&
  whole !== undefined &&
  /^[a-z]+$/.test(whole.word) &&
  whole.word !== own[0]?.word &&
  whole.word === own.map(({ word }) => word.replace('-', '')).join('');

const unmatched = ({ claim, own }: Side): Term[] => own.filter((term) => !isLight(claim, term));

/** Whether `extras` only add detail: "… in the editor", but not "green" to "tea". */
function onlyElaborates({ claim, shared }: Side, extras: Term[]): boolean {
  const preference = shared.some(({ id }) => id === '=like');
  const allowed = Math.floor((shared.length + Number(preference)) / ENOUGH_SHARED);
  return (
    extras.length <= allowed &&
    extras.every((term) => !isDecisive(term) && !inSubject(claim, term) && !narrows(claim, term))
  );
}

/** It stands right before a term of its own phrase. */
const narrows = ({ terms }: Claim, term: Term): boolean =>
  !term.sense && terms[terms.indexOf(term) + 1]?.link === '';

const isPast = ({ marks, was }: Claim): boolean => was || marks.includes('past');

/** What a rewording trades freely, in English and as Japanese endings. Any other may give a direction or a bound. */
const NEUTRAL =
  /^(?:[·=,']?|in|on|at|for|of|with|as|by|and|that|which|who|when|it|them|him|this|there|do|does|get|gets|will|has|have|very|ever|we|us|[いるますたてでっし]+)$/;
const isTelling = (word: string): boolean => !NEUTRAL.test(word);

/** Each has a function word where the other has another: "into the fund" and "out of the fund". */
function tradesSmallWords(a: Side, b: Side): boolean {
  const ownOf = (side: Side, other: Side): string[] =>
    side.claim.smallWords.filter((word) => !other.claim.smallWords.includes(word));
  const [ours, theirs] = [ownOf(a, b), ownOf(b, a)];
  const traded = [...ours, ...theirs];
  if (ours.length > 0 && theirs.length > 0 && traded.some(isTelling)) return true;
  // "To" marks an infinitive too, and comes and goes with its verb.
  if (a.claim.language === 'en' && traded.some((word) => isTelling(word) && word !== 'to')) return true;
  return a.shared.some(({ id, link }) => {
    const links = [link, b.shared.find((term) => term.id === id)?.link ?? ''];
    return link !== links[1] && links.every((word) => /\p{L}/u.test(word)) && links.some(isTelling);
  });
}

/** Names or numbers have changed places, which may give each another part: "Maria helps John", "John helps Maria". */
function reordersNames(a: Side, b: Side): boolean {
  const leads = (side: Side, other: Side): boolean =>
    !side.claim.copula &&
    other.shared.some(
      (term, at) =>
        at > 0 && term.id === side.shared[0]?.id && term.kind === 'name' && !isListed(other.claim, term),
    );
  // A date has its numbers in either order.
  const numbers = ({ shared }: Side): string =>
    shared.some(({ kind }) => kind === 'month')
      ? ''
      : shared.flatMap(({ id, kind }) => (kind === 'number' ? id : [])).join();
  return (leads(a, b) && leads(b, a)) || numbers(a) !== numbers(b);
}

/** "Tom is coached by Eva" beside "Tom coaches Eva". */
const turnsPassive = (a: Side, b: Side): boolean =>
  a.claim.copula &&
  !b.claim.copula &&
  a.claim.subject > 0 &&
  !a.shared.some(({ sense }) => sense === 'work') &&
  a.shared[0]?.id === b.shared[0]?.id &&
  a.shared.some(
    ({ id, link }) => link === 'by' && b.shared.some((term) => term.id === id && term.link !== 'by'),
  );

/** Whether two claims say the same. */
export function areDuplicates(a: Side, b: Side): boolean {
  if (a.claim.unread !== b.claim.unread) return false;
  if (a.shared.length === 0 || isPast(a.claim) !== isPast(b.claim)) return false;
  if (joins(a, b) || joins(b, a))
    return flipped(a, b).length === 0 && !swapsRoles(a, b) && !tradesSmallWords(a, b);
  if (Math.max(a.own.length, b.own.length) > 1 + a.shared.length / 2) return false;
  if (a.own.some(({ kind }) => kind !== 'word') || b.own.some(({ kind }) => kind !== 'word')) return false;
  if (flipped(a, b).length > 0 || swapsRoles(a, b) || tradesSmallWords(a, b)) return false;
  if (turnsPassive(a, b) || turnsPassive(b, a) || reordersNames(a, b)) return false;
  const [extraA, extraB] = [unmatched(a), unmatched(b)];
  if (extraA.length > 0 && extraB.length > 0) return false;
  return onlyElaborates(a, extraA) && onlyElaborates(b, extraB);
}

/**
 * The core of a preference, such as "likes dark mode", without the plain words that follow it. Two facts
 * with one core may differ ("… at night", "… for reading"), but dozens are one preference, heard again.
 */
export function preferenceCore({ terms, subject, marks }: Claim): string | undefined {
  const [verb, first, second] = terms.slice(subject);
  if (verb?.id !== '=like' || !first || isVerb(first) || second?.link !== '' || marks.includes('past'))
    return undefined;
  const core = terms.filter((term, at) => at < subject + 3 || isDecisive(term));
  return core.map(({ id, negated }) => (negated ? `!${id}` : id)).join(' ');
}
