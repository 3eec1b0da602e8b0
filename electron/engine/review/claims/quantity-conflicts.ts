import { type Claim, isVerb, type Term } from './claims.ts';
import { isQuantity, main, previous, type Side, says } from './overlap.ts';

/** A number after one of these says which is meant. By their English stems. */
const NUMBERED = /^(?:ticket|issu|order|invoic|item|task|bug|pr|fact|case|chapter|step|rule|entri|record)$/;
const OPENS_PORTS = /^(?:allow|block|expos|forward|open)$/;
const HAPPENS_ONCE = /^(?:meet|ship|publish|会)$/;
const FREE_OR_BUSY =
  /^(?:open|closed|(?:un)?available|free|busy|away|holiday|vacation|leave|duty|geschlossen|cerrad[oa]|fermee?)$/;
const SIZE_UNIT = /^[kmgt]i?b$/;

/** Version 3.12 is a version 3. */
const refines = (a: Term, b: Term): boolean => a.id.startsWith(`${b.id}.`);

/** The number names a thing ("closed ticket 12"), sets the scene ("On Mondays, …") or is merely liked. */
function isNoValue(claim: Claim, quantity: Term): boolean {
  const before = previous(claim, quantity);
  if (!before) return claim.subject > 0 || (claim.terms.length > 2 && !claim.copula);
  // "Never on Fridays" and "never on Sundays" add up, as do a visit in 2019 and one in 2021.
  if (quantity.negated) return before.sense !== 'before' && before.sense !== 'after';
  if (
    /^(?:19|20)\d\d$/.test(quantity.id) &&
    quantity.link !== '' &&
    claim.terms.some(({ sense }) => sense === 'many')
  )
    return true;
  if (before.sense === 'like' || before.sense === 'dislike') return quantity.kind !== 'number';
  if (before.id === 'port' && OPENS_PORTS.test(previous(claim, before)?.id ?? '')) return true;
  return quantity.kind === 'number' && quantity.link === '' && NUMBERED.test(before.id);
}

const isDay = ({ kind }: Term): boolean => kind === 'weekday' || kind === 'month';

/** One can work, have football or be away on any number of days. A meeting or a deadline has one. */
function daysAddUp({ terms, subject, copula }: Claim): boolean {
  const [first, second] = terms.slice(subject);
  if (!first) return false;
  if (copula) return FREE_OR_BUSY.test(first.word);
  if (first.id === 'go') return second?.link === 'to';
  const verb = terms.slice(subject).find(isVerb);
  const isOccasion = HAPPENS_ONCE.test(verb?.id ?? '') || (verb?.id === 'have' && second?.link === '·');
  // "The user climbs on Sundays".
  const isHabit = subject === 0 && !verb && first.word.endsWith('s') && second?.kind === 'weekday';
  return isHabit || ((verb?.sense === 'many' || verb?.sense === 'work') && !isOccasion);
}

/** "At 9 on Sundays" is an exception to "at 7". */
const isException = (side: Side, rule: Side): boolean =>
  side.own.some(({ kind, link }) => kind === 'weekday' && link !== '' && link !== '=') &&
  !rule.claim.terms.some(isDay);

/** "4 March" and "is Monday at 9" are one value. "9 on Monday" beside "10 on Saturday" is a timetable. */
function isOneValue({ terms, copula }: Claim, changed: Term[]): boolean {
  if (changed.length === 1) return true;
  const places = changed.map((term) => terms.indexOf(term));
  const stretch = terms.slice(places[0], Math.max(...places) + 1);
  if (!stretch.every(isQuantity)) return false;
  if (changed.some(({ kind }) => kind === 'weekday')) return copula && changed[0]?.kind === 'weekday';
  return (
    stretch.some(({ kind }) => kind === 'month') ||
    stretch.slice(1).every(({ link }) => !/^(?:in|on|for|=)$/.test(link))
  );
}

const ownWords = ({ own }: Side): Term[] =>
  main(own).filter((term) => !isQuantity(term) && !SIZE_UNIT.test(term.id));

/** Beside the quantity, one side has at most one more word, and it is no condition such as "in staging". */
function differsOnlyInWording(a: Side, b: Side): boolean {
  const [word, ...more] = [...ownWords(a), ...ownWords(b)];
  if (!word) return true;
  if (more.length > 0 || word.kind === 'name' || a.shared.length < 2) return false;
  return word.link === '' || word.link === '=' || word.among !== undefined;
}

/** The number, length of time, day or month to which `b` gives another value, if that is all that differs. */
export function differingQuantity(a: Side, b: Side): Term | undefined {
  const theirs = b.own.filter(isQuantity);
  const changed = a.own.filter((term) => theirs.some(({ kind }) => kind === term.kind));
  const [value] = changed;
  const rival = theirs.find(({ kind }) => kind === value?.kind);
  if (!value || !rival || (a.shared.length === 0 && !(a.claim.copula && b.claim.copula))) return undefined;
  if (
    refines(value, rival) ||
    refines(rival, value) ||
    isNoValue(a.claim, value) ||
    isNoValue(b.claim, rival)
  )
    return undefined;
  if (isException(a, b) || isException(b, a)) return undefined;
  const isOfDays = changed.some(isDay) || (value.link === 'from' && a.shared.some(isDay));
  if (isOfDays && daysAddUp(a.claim) && !says(a, 'became') && !says(b, 'became')) return undefined;
  return isOneValue(a.claim, changed) && differsOnlyInWording(a, b) ? value : undefined;
}
