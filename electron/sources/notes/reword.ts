import type { Span } from '../../../shared/facts.ts';
import { findPhrase, gist, replacePhrase } from '../../text/phrase.ts';
import { contentTerms } from '../../text/terms.ts';
import { readWords } from '../../text/words.ts';

const AFTER_CLAUSE = /(?<=[.!?] |[\n;。；])/;
const NEGATION =
  /(?<!\p{L})(?:not|no|never|nicht|kein\p{L}*|pas|jamais|nunca|não|non|niet|не|нет)(?!\p{L})|n['’]t|[不没]/iu;

/** The one stretch of words in which two wordings differ. An insertion takes a neighbour with it. */
function changedWords(before: string, after: string): { from: string; to: string } {
  const [old, now] = [readWords(before), readWords(after)];
  const most = Math.min(old.length, now.length) - 1;
  let [head, tail] = [0, 0];
  while (head < most && old[head]?.key === now[head]?.key) head++;
  while (head + tail < most && old.at(-1 - tail)?.key === now.at(-1 - tail)?.key) tail++;
  const between = (text: string, words: Span[]): string =>
    text.slice(words[head]?.start, words.at(-1 - tail)?.end);
  return { from: between(before, old), to: between(after, now) };
}

/** The same words in a row, but for endings and function words. Notes about the user leave out "User". */
function saysTheSame(clause: string, claim: string): boolean {
  const [terms, wanted] = [contentTerms(clause).join(' '), contentTerms(claim)];
  if (wanted.length < 2 || NEGATION.test(clause) !== NEGATION.test(claim)) return false;
  if (` ${terms} `.includes(` ${wanted.join(' ')} `)) return true;
  return wanted[0] === 'user' && wanted.length > 2 && `${terms} `.startsWith(`${wanted.slice(1).join(' ')} `);
}

/** `text` with `after` wherever it says `before`. In a clause worded its own way, only what changed is put in. */
export function reword(text: string, before: string, after: string): string {
  // The new wording may well contain the old one.
  const upToDate = (part: string, old: string, now: string): boolean =>
    gist(old) !== gist(now) && findPhrase(now, old).length > 0 && findPhrase(part, now).length > 0;
  if (findPhrase(text, before).length > 0) {
    return upToDate(text, before, after) ? text : replacePhrase(text, before, after);
  }
  const { from, to } = changedWords(before, after);
  const isEcho = (clause: string): boolean =>
    findPhrase(clause, from).length === 1 && !upToDate(clause, from, to) && saysTheSame(clause, before);
  return text
    .split(AFTER_CLAUSE)
    .map((clause) => (isEcho(clause) ? replacePhrase(clause, from, to) : clause))
    .join('');
}
