import { lemmasOf } from '../../../text/stems.ts';
import { type Claim, isAttribute, isListed, isVerb, putsVerbLast, type Term } from './claims.ts';

/** How many terms came before the first "is", and before the first "not". */
export interface Landmarks {
  copula?: number;
  negation?: number;
  /** It opens with "I" or "the user". */
  user?: boolean;
}

/** After an article or an owner comes a noun. */
const mayBeVerb = ({ kind, link }: Term): boolean => kind === 'word' && link !== '·' && link !== "'";

/** "Visited" and "met", but not "born" or "founded", which happen once. */
const isEvent = ({ word, sense }: Term): boolean =>
  (!sense || sense === 'many' || sense === 'use') &&
  !/(?:s|eed)$/.test(word) &&
  (/..ed$/.test(word) || lemmasOf(word, 'en').length > 0);

/** Where a verb that no lexicon has seems to be, in English. */
const looksLikeVerb = (term: Term, at: number, terms: Term[]): boolean =>
  mayBeVerb(term) &&
  !(terms[at - 1]?.kind === 'number' && terms[at - 1]?.link !== '' && at > 1) &&
  term.link === '' &&
  (isEvent(term) || (at > 0 && !term.sense && /[^su]s$/.test(term.word)));

function findVerb({ terms, language }: Claim): number {
  const known = terms.findIndex((term, at) => {
    const next = terms[at + 1];
    // In "the work laptop runs Linux", the first of two is a noun.
    const isNoun = language === 'zh' && term.sense === 'many' && !next;
    return (
      isVerb(term) &&
      !isNoun &&
      mayBeVerb(term) &&
      !(language === 'en' && next && isVerb(next) && next.link === '' && next.word.endsWith('s'))
    );
  });
  const guessed = language === 'en' ? terms.findIndex(looksLikeVerb) : -1;
  const inOnePhrase = terms.slice(guessed + 1, known + 1).every(({ link }) => link === '');
  return guessed < 0 || (known >= 0 && inOnePhrase) ? known : guessed;
}

/** The terms from `from` on that name one thing: a word, with the names and numbers that identify it. */
function endOfName(terms: Term[], from: number): number {
  const end = terms.findIndex(
    (term, at) => at > from && (term.link !== '' || !['name', 'number'].includes(term.kind)),
  );
  return end < 0 ? Math.max(from + 1, terms.length - 1) : end;
}

function subjectWithoutCopula(claim: Claim, { negation, user }: Landmarks): number {
  const { terms, language } = claim;
  if (user && terms[0]?.kind === 'word' && terms[0].link !== "'") return 0;
  if (language === 'ko')
    return (terms.findIndex(({ word }) => /[은는이가]$/.test(word.normalize('NFC'))) % terms.length) + 1;
  if (putsVerbLast(claim)) return Math.min(1, terms.length);
  const verb = findVerb(claim);
  if (language === 'ar' && verb === 0)
    return terms[1]?.link === '' && terms.length > 2 ? endOfName(terms, 1) : 0;
  // Chinese puts "at Acme" and "at nine" between the subject and its verb.
  const place =
    language === 'zh'
      ? terms.findIndex(
          ({ link, kind }, at) =>
            /^[在于对]$/.test(link) || kind === 'weekday' || terms[at + 1]?.word === '点',
        )
      : -1;
  const ends = [verb, place, negation ?? -1].filter((at) => at >= 0);
  return ends.length > 0 ? Math.min(...ends) : endOfName(terms, 0);
}

/** "Tom is Nora's manager" as "Nora's manager is Tom". */
function turnRound(claim: Claim, text: string): void {
  const [name, role] = [claim.terms.slice(0, claim.subject), claim.terms.slice(claim.subject)];
  const [first] = name;
  const isName = name.every(({ spelling, among }) => spelling || among?.startsWith('product'));
  const isRole = role.some(isAttribute) && !role.some((term) => isListed(claim, term) || term.clause > 0);
  if (
    !first ||
    !isName ||
    !isRole ||
    !/^\S+(?: \S+){0,2} is (?:the|my|our|\S+(?: \S+)?['’]s) /.test(text) ||
    /^the /i.test(text)
  )
    return;
  claim.terms = [...role, { ...first, kind: 'name', link: '=' }, ...name.slice(1)];
  claim.subject = role.length;
}

/** Sets how many of a claim's terms are its subject, and what kind of thing is said of it. */
export function findSubject(claim: Claim, landmarks: Landmarks, text: string): void {
  const copula = landmarks.copula ?? -1;
  const { terms, language } = claim;
  const verb = findVerb(claim);
  // In "her favourite colour is", what looks like a verb is none. In "likes tea that is strong", it is.
  const isLate =
    verb >= 0 &&
    verb < copula &&
    terms
      .slice(verb + 1, copula + 1)
      .some(({ link, clause }) => clause > 0 || /^(?:that|which|who|and|to|when|if|,)$/.test(link));
  claim.copula = copula >= 0 && !isLate && (!putsVerbLast(claim) || language === 'ja');
  claim.subject = claim.copula ? copula : subjectWithoutCopula(claim, landmarks);
  if (language !== 'en') return;
  const predicate = terms[claim.subject];
  claim.event = !claim.copula && predicate !== undefined && mayBeVerb(predicate) && isEvent(predicate);
  if (claim.copula) turnRound(claim, text);
}
