import { type Claim, isAttribute, isListed, isVerb, putsVerbLast, type Term } from './claims.ts';
import { SIDE_BY_SIDE } from './lexicon/meanings.ts';
import { counterpart, inSubject, isQuantity, main, previous, type Side, says } from './overlap.ts';

/** `certain` if what they give values for is known to have only one, however many facts say otherwise. */
export type Rivalry = 'certain' | 'likely' | 'unsure';

/** Where two claims about one subject part ways. */
interface Fork {
  a: Side;
  b: Side;
  value: Term;
  rival: Term;
  verb: Term | undefined;
  /** The shared terms from the verb, or else the subject, up to the value. */
  between: Term[];
  /** The shared terms after the value: "… for its job queue". */
  after: Term[];
  /** They are of one set, such as databases or colours. */
  alternatives: boolean;
  names: boolean;
  /** Neither goes on to say anything else of its own. */
  plain: boolean;
}

/** Names cannot be told from other words in these. */
const CASELESS = ['de', 'zh', 'ja', 'ko', 'th', 'ar', 'hi', 'bn'];
const SAME_LINKS = [
  /^(?:at|for)$/,
  /^[·=]?$/,
  /^(?:a|au|en|aux)$/,
  /^(?:em|no|na)$/,
  /^(?:в|во|на)$/,
  /^(?:in|im|on)$/,
];
const PURPOSE = /^(?:for|with|when|fur|para|pour|для)$/;
/** Lives with, works on: these take many values. */
const COMPANY = /^(?:on|with|near|close|an|mit|con|com|avec|sur|с|над)$/;

const areAlternatives = (a: Term, b: Term): boolean => a.among !== undefined && a.among === b.among;

/** The function word before the phrase that a term is in. */
function linkOf(claim: Claim, term: Term): string {
  const before = previous(claim, term);
  return term.link || !before || isVerb(before) ? term.link : linkOf(claim, before);
}

/** A side's first term that the other lacks. "Is" and "moved to" stand in for a verb. */
function firstOwn({ own }: Side, other: Side): Term | undefined {
  const [first, second] = main(own).filter(
    (term) => !(says(other, 'became') && isVerb(term)) && !(other.claim.copula && term.id === '=use'),
  );
  // In "12 Mill Road", the name says what kind of value it is.
  return first?.kind === 'number' && second?.kind === 'name' && second.link === '' ? second : first;
}

function verbOf(claim: Claim, value: Term): Term | undefined {
  const verbs = main(claim.terms).slice(claim.subject).filter(isVerb);
  const before = verbs.filter(({ start }) => start < value.start);
  if (before.length === 0 && claim.language === 'ar') return claim.terms.find(isVerb);
  if (before.length === 0) return putsVerbLast(claim) || claim.language === 'zh' ? verbs.at(-1) : undefined;
  // "Likes to use Vim" is a matter of liking.
  return before.find(({ id }) => id === '=like') ?? before.at(-1);
}

/** What a side says of its own after the phrase that holds the value: "for caching". */
function conditions({ claim, own }: Side, value: Term): Term[] {
  const after = main(claim.terms).filter((term) => claim.terms.indexOf(term) > claim.terms.indexOf(value));
  const next = after.findIndex((term) => term.link !== '' || isVerb(term));
  if (next < 0 || after[next]?.link === ',') return [];
  return after.slice(next).filter((term) => own.includes(term) && !isVerb(term));
}

/** Whether the two could be values of one attribute at all. */
function areComparable({ a, b, value, rival, between, alternatives }: Fork): boolean {
  if (isListed(a.claim, value) || isListed(b.claim, rival)) return false;
  if (alternatives) return true;
  if (
    value.kind !== rival.kind ||
    (value.among && rival.among) ||
    [value.among, rival.among].includes('country')
  )
    return false;
  const links = [linkOf(a.claim, value), linkOf(b.claim, rival)];
  const linkedAlike =
    links[0] === links[1] || SAME_LINKS.some((same) => links.every((link) => same.test(link)));
  // "His employer is Acme" and "he works at Globex" differ in their small words.
  const rephrased = says(b, 'became') || (a.claim.copula !== b.claim.copula && links.includes('='));
  if (!linkedAlike && !rephrased) return false;
  // In "uses Redis for caching" beside "uses Redis for sessions", the value is Redis.
  const isPurpose =
    between.length > 0 &&
    (PURPOSE.test(links[0] ?? '') || (value.link !== '' && between.some(({ kind }) => kind === 'name')));
  // With the verb last, a word far from it may be part of the subject.
  const isAdrift = putsVerbLast(a.claim) && a.claim.language !== 'ja' && a.own.length + b.own.length > 3;
  return !isPurpose && !isAdrift;
}

function placesDiffer({ a, b, value, rival, names, alternatives, after }: Fork): boolean {
  if (COMPANY.test(linkOf(a.claim, value)) && !alternatives) return false;
  if (putsVerbLast(a.claim) && after.length > 0) return false;
  // "At the clinic on Mondays" and "at the school on Fridays".
  if (
    [conditions(a, value), conditions(b, rival)].every((terms) =>
      terms.some((term) => isQuantity(term) || term.among),
    )
  )
    return false;
  return names || !says(b, 'became') || CASELESS.includes(a.claim.language);
}

/** "Her favourite food is …" has one value. "Her car is …" may go on with a make, a colour or an age. */
function attributesDiffer({ a, between, names, alternatives }: Fork): boolean {
  const described = a.shared.filter((term) => inSubject(a.claim, term) || between.includes(term));
  const hasOneValue = ({ sense }: Term): boolean =>
    sense === 'attribute' || sense === 'prefer' || (sense === 'thing' && (names || alternatives));
  return between.length <= 2 && described.some(hasOneValue);
}

function preferencesDiffer({ b, verb, alternatives, names, plain, between, after }: Fork): boolean {
  if (verb && counterpart(verb, b.claim)?.sense === 'like' && after.length === 0) return false;
  const forOnePurpose = after.some(({ link }) => link !== '') && (plain || names);
  return (
    alternatives || forOnePurpose || between.some((term) => isAttribute(term) || term.sense === 'single')
  );
}

function toolsDiffer({ a, b, verb, value, alternatives, names, plain, after }: Fork): boolean {
  // "Runs on" and "written in" take one value.
  if ((alternatives || names) && verb?.word.includes(' ')) return true;
  if (after.length > 0) return alternatives || names || (plain && after.some(({ link }) => link !== ''));
  if (says(b, 'became')) return alternatives;
  // Two products that are not known to do one job are more often two tools than rivals.
  if (!alternatives || value.among === SIDE_BY_SIDE.languages) return false;
  // "The team" has one chat, and a person several.
  return value.among !== SIDE_BY_SIDE.networks || a.claim.terms[0]?.link === '·';
}

/** "Has a brother called Rob" and "her son is called Max" leave room for another. */
function namesOneOfMany({ terms, subject }: Claim, verb: Term): boolean {
  const before = terms.slice(Math.max(0, subject - 1), terms.indexOf(verb));
  return verb.id === 'call' && before.some(({ sense }) => sense === 'many');
}

function singlesDiffer({ a, verb, value, alternatives, names, plain, between }: Fork): boolean {
  if (verb && namesOneOfMany(a.claim, verb)) return false;
  // A server runs one system but many programs.
  if (verb?.id === 'run' && linkOf(a.claim, value).length <= 1) return alternatives;
  if (verb?.id === 'studi' && value.among === 'language') return false;
  return alternatives || names || (plain && between.length <= 1 && a.claim.subject > 0);
}

/** For a verb that no lexicon has, or none. */
function unknownsDiffer({ a, b, value, alternatives, names, plain }: Fork): boolean {
  const { claim, shared } = a;
  if (
    !plain ||
    claim.terms.slice(0, claim.subject).some(({ sense }, at) => sense === 'many' && at === claim.subject - 1)
  )
    return false;
  if (value.among === SIDE_BY_SIDE.networks && value.link === 'on') return false;
  if (alternatives) return true;
  // A value after a colon has a capital whatever it is: "Profile: Night nurse".
  if (claim.copula && main([...a.own, ...b.own]).some(({ kind }) => kind === 'word')) return false;
  // After a bare name, a capital shows nothing: "About Wen: Architect" and "About Wen: Oslo".
  const isDescribed = claim.terms
    .slice(0, claim.subject)
    .some(({ spelling, kind }) => !spelling && kind === 'word');
  return (
    names &&
    claim.subject > 0 &&
    (claim.copula ? isDescribed || shared.length > claim.subject : shared.length >= 3)
  );
}

function judge(fork: Fork): Rivalry | undefined {
  const { a, b, value, rival, verb, alternatives } = fork;
  const likely = (differ: boolean): 'likely' | undefined => (differ ? 'likely' : undefined);
  if (verb?.sense === 'live' || verb?.sense === 'work') return placesDiffer(fork) ? 'certain' : undefined;
  if (conditions(a, value).length > 0 && conditions(b, rival).length > 0) return undefined;
  if (!verb && attributesDiffer(fork)) return 'certain';
  switch (verb?.sense) {
    case 'many':
    case 'dislike':
      return undefined;
    case 'like':
      // One can like red and white wine, but wants replies in one language.
      return likely(alternatives && fork.between.length > 0 && !fork.between.some(isVerb));
    case 'prefer':
      return likely(preferencesDiffer(fork));
    case 'use':
      return likely(toolsDiffer(fork));
    case 'single':
      return likely(singlesDiffer(fork));
    default:
      // Two names after a verb that no lexicon has are rivals only about half the time.
      return unknownsDiffer(fork) ? (alternatives ? 'likely' : 'unsure') : undefined;
  }
}

/** Whether two claims about one subject give two values to something that has one. */
export function valuesDiffer(a: Side, b: Side): Rivalry | undefined {
  const [value, rival] = [firstOwn(a, b), firstOwn(b, a)];
  if (!value || !rival || value.negated || rival.negated) return undefined;
  const alternatives = areAlternatives(value, rival);
  if (a.shared.length === 0 && !says(b, 'became') && !(alternatives && a.claim.copula && b.claim.copula))
    return undefined;
  if ([value, rival].some((term) => isVerb(term) || isQuantity(term) || term.id.startsWith('=')))
    return undefined;
  const { claim } = a;
  const verb = verbOf(claim, value);
  const isVerbless = b.claim.copula && !b.claim.terms.some(isVerb);
  if (verb && !counterpart(verb, b.claim) && !isVerbless) return undefined;
  const at = claim.terms.indexOf(value);
  const between = claim.terms
    .slice(verb ? claim.terms.indexOf(verb) + 1 : claim.subject, at)
    .filter((term) => a.shared.includes(term));
  const after = claim.terms.slice(at).filter((term) => a.shared.includes(term) && !isVerb(term));
  const names = value.kind === 'name' && rival.kind === 'name';
  const plain = conditions(a, value).length + conditions(b, rival).length === 0;
  const fork = { a, b, value, rival, verb, between, after, alternatives, names, plain };
  return areComparable(fork) ? judge(fork) : undefined;
}
