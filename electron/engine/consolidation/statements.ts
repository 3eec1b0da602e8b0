// Whether a sentence says again what a memory says.

import type { Span } from '../../../shared/facts.ts';
import { checksum } from '../../text/checksum.ts';
import { frequency } from '../../text/dictionary.ts';
import { tellsTime } from '../../text/time-words.ts';
import { keyOf, tokens } from '../../text/tokens.ts';
import { sentencesOf } from '../extraction/sentences.ts';
import { type Claim, isVerb, putsVerbLast, type Term } from '../review/claims/claims.ts';
import { compareClaims } from '../review/claims/compare.ts';
import { readPieces } from '../review/claims/pieces.ts';
import { readClaim } from '../review/claims/read-claim.ts';

/** Of a statement's weight, what a sentence must have. */
const SHARE = 0.5;
/** Below this share, another word in the place of one of its own makes it another statement. */
const SURE_SHARE = 0.75;
const MOST_STATEMENTS = 30;
/** A "not" or a question on one side of these leaves the other side standing. */
const BEFORE_CLAUSE = /(?= (?:so|because|since|(?:can|could|would|will) you) )/i;
const RETRACTION = /^(?:please,? )?(?:forget|delete|erase) (?:that|the fact)\b/i;
/** The article of "l'utente", which would be read as a subject. */
const ELIDED = /^l['’]/i;

/** What an index of messages is asked: those whose terms, of these, weigh at least `least`. */
export interface Probe {
  terms: number[];
  weights: number[];
  least: number;
}

const distinct = (terms: Term[]): Term[] =>
  terms.filter((term, at) => terms.findIndex(({ id }) => id === term.id) === at);

export const termKeys = (sentence: string): number[] =>
  readClaim(sentence).terms.map(({ id }) => checksum(id));

/** How much a term says: from 0.3 for "go" to 1 for "boiler". */
function weightOf(term: Term, { language }: Claim): number {
  if (term.kind === 'name') return 1;
  if (isVerb(term) || term.kind !== 'word' || language === 'th') return 0.6;
  return Math.min(1, Math.max(0.3, (7 - frequency(term.word, language)) / 3));
}

const weigh = (terms: Term[], claim: Claim): number =>
  terms.reduce((sum, term) => sum + weightOf(term, claim), 0);

/** A memory's claims, one for each of its sentences. Of several, one of a single word says nothing by itself. */
export function statementsOf(memory: string): Claim[] {
  const claims = sentencesOf(memory)
    .flatMap((sentence) => sentence.split(/[;；] ?/))
    .slice(0, MOST_STATEMENTS)
    .map((sentence) => readClaim(sentence.replace(ELIDED, '')));
  return claims.filter(({ terms }) => terms.length > (claims.length > 1 ? 1 : 0));
}

/** A subject such as "Ines Calder", which she herself would call "I". */
function namedSubject({ terms, subject }: Claim): Term[] {
  const own = terms.slice(0, subject);
  return subject < terms.length && own.every(({ spelling }) => spelling) ? own : [];
}

function probeOf(terms: Term[], claim: Claim, least: number): Probe {
  return {
    terms: terms.map(({ id }) => checksum(id)),
    weights: terms.map((term) => weightOf(term, claim)),
    least,
  };
}

/** Finds at least the messages that `restates` would accept. */
export function probeToRestate(claim: Claim): Probe {
  const [terms, named] = [distinct(claim.terms), namedSubject(claim)];
  const said = terms.filter((term) => !named.includes(term));
  return probeOf(terms, claim, SHARE * weigh(said, claim));
}

/** Finds the messages that touch on a statement, even to ask or deny: one rare word of it, or two others. */
export function probeToTouch(claim: Claim): Probe {
  const terms = distinct(claim.terms);
  return probeOf(terms, claim, Math.min(0.9, weigh(terms, claim)));
}

export function touches(sentences: string[], { terms, weights, least }: Probe): boolean {
  const said = new Set(sentences.flatMap(termKeys));
  return terms.reduce((sum, term, at) => sum + (said.has(term) ? (weights[at] ?? 0) : 0), 0) >= least;
}

/** "No, …" and "don't forget …" deny nothing of what follows, and a question's last clause states nothing. */
function stated(sentence: string): string {
  const blank = (text: string): string => ' '.repeat(text.length);
  return sentence
    .replace(/(?:^|[,，、،;:—])[^,，、،;:—]*[?？؟]\W*$/, '')
    .replace(/^\p{L}{1,4}[,，、،]|\b(?:don['’]t|do not|never) forget\b/giu, (lead) =>
      readClaim(lead).negations.length > 0 ? blank(lead) : lead,
    );
}

/** A statement and a sentence, by the terms that they have in common. */
interface Meeting {
  memory: Claim;
  said: Claim;
  shared: Term[];
  missing: Term[];
  /** The sentence's other terms. */
  added: Term[];
}

const has = ({ terms }: Claim, { id }: Term): boolean => terms.some((term) => term.id === id);

/** Whether "I" or the like stands right before something that the memory has too. */
function speaksOfSelf(sentence: string, { said, memory }: Meeting): boolean {
  return readPieces(sentence).pieces.some(({ meaning, end }) => {
    const next = meaning.sense === 'self' && said.terms.find(({ start }) => start >= end);
    return next && has(memory, next);
  });
}

/** "My sister lives in Leeds", of a memory that is about the user or about Tom. */
function hasOtherSubject({ memory, said, added }: Meeting): boolean {
  const [subject, next] = [said.terms.slice(0, said.subject), said.terms[said.subject]];
  if (subject.length === 0 || !next || !subject.every((term) => added.includes(term))) return false;
  if (memory.terms.slice(0, memory.subject).some((term) => has(said, term))) return false;
  const isTime = ({ word, start, end }: Term): boolean =>
    tellsTime({
      key: word,
      text: word,
      start,
      end,
      unspaced: false,
      role: 'content',
      languages: [said.language],
    });
  if (subject.some(isTime)) return false;
  // Where the verb comes last, the first word is only guessed to be the subject.
  if (putsVerbLast(said) && memory.subject > 0 && !subject[0]?.spelling) return false;
  return has(memory, next) && (next.link === '' || next.link === '=');
}

function hasOtherValue({ memory, said, missing, added }: Meeting, share: number): boolean {
  const before = ({ terms }: Claim, term: Term): string | undefined => terms[terms.indexOf(term) - 1]?.id;
  return missing.some((ours) =>
    added.some((theirs) => {
      const inPlace = before(memory, ours) === before(said, theirs) && ours.link === theirs.link;
      if (ours.among) return ours.among === theirs.among;
      if (ours.kind !== 'word' && ours.kind !== 'name')
        return ours.kind === theirs.kind && (inPlace || ours.link === theirs.link);
      if (!inPlace || before(memory, ours) === undefined) return false;
      return share < SURE_SHARE || (ours.kind === 'name' && theirs.kind === 'name');
    }),
  );
}

function isOpposite({ memory, said, shared }: Meeting): boolean {
  const agrees = (ours: Term): boolean =>
    said.terms.some(({ id, negated }) => id === ours.id && negated === ours.negated);
  return (
    !shared.every(agrees) ||
    memory.marks.includes('past') !== said.marks.includes('past') ||
    compareClaims(memory, said).relation === 'conflict'
  );
}

/** One common word and a verb, as in "like" and "green", are shared by chance. */
function isEnough({ memory, shared, missing, added }: Meeting): boolean {
  if (shared.length === 1) return missing.length === 0 && added.length <= 2;
  const things = shared.filter((term) => !isVerb(term));
  return things.length > 1 || missing.every(isVerb) || weigh(things, memory) === 1;
}

function restatesWhole(sentence: string, memory: Claim, speaker: string | null): Span[] | undefined {
  const text = stated(sentence);
  const said = readClaim(text);
  const terms = distinct(memory.terms);
  const meeting: Meeting = {
    memory,
    said,
    shared: terms.filter((term) => has(said, term)),
    missing: terms.filter((term) => !has(said, term)),
    added: said.terms.filter((term) => !has(memory, term)),
  };
  if (meeting.shared.length === 0) return undefined;
  const named = namedSubject(memory);
  if (speaksOfSelf(text, meeting)) {
    const isUnnamed = named.length > 0 && named.every((term) => meeting.missing.includes(term));
    const names = Array.from(tokens(speaker ?? ''), ({ text: name }) => keyOf(name));
    if (isUnnamed && speaker && !named.some(({ word }) => names.includes(word))) return undefined;
    meeting.missing = meeting.missing.filter((term) => !named.includes(term));
  } else if (hasOtherSubject(meeting)) return undefined;
  const share = weigh(meeting.shared, memory) / weigh([...meeting.shared, ...meeting.missing], memory);
  if (share < SHARE || !isEnough(meeting) || hasOtherValue(meeting, share) || isOpposite(meeting))
    return undefined;
  return said.terms
    .filter((term) => has(memory, term) && term.end > term.start)
    .map(({ start, end }) => ({ start, end }))
    .sort((a, b) => a.start - b.start);
}

/** The sentence's words that say `memory` again, if it does. `speaker` is the person's name, where that is known. */
export function restates(sentence: string, memory: Claim, speaker: string | null): Span[] | undefined {
  if (RETRACTION.test(sentence)) return undefined;
  const clauses = sentence.split(BEFORE_CLAUSE);
  // Each keeps its place in the sentence.
  const apart = clauses.map((clause, at) => ' '.repeat(clauses.slice(0, at).join('').length) + clause);
  for (const text of new Set([sentence, ...apart])) {
    const matches = restatesWhole(text, memory, speaker);
    if (matches) return matches;
  }
  return undefined;
}
