import type { Span } from '../../../shared/facts.ts';
import { splitTag } from '../../../shared/notes.ts';
import { trim } from '../../../shared/unicode.ts';
import { findPhrase, gist } from '../../text/phrase.ts';
import { BULLET } from './format.ts';

/** What parts two claims in a line: the end of a sentence, a semicolon or the like, a comma or "and". */
const SEPARATOR = /([.!?](?: |$)|[。！？])|([;；]| [|·—–-] )|(?:, (?:and |but )?|，| and | but )/g;
const [CLAUSE, LIST, SENTENCE, EDGE] = [0, 1, 2, 3];

/** Removes the clause around `match`, and the weaker of the separators on its two sides. */
function cutClause(line: string, match: Span): string {
  const separators = [...line.matchAll(SEPARATOR)].map((found) => ({
    start: found.index,
    end: found.index + found[0].length,
    strength: found[1] ? SENTENCE : found[2] ? LIST : CLAUSE,
  }));
  const edge = (at: number) => ({ start: at, end: at, strength: EDGE });
  const before = separators.filter(({ end }) => end <= match.start).at(-1) ?? edge(0);
  const after = separators.find(({ start }) => start >= match.end) ?? edge(line.length);
  if (after.strength > before.strength && before.strength < SENTENCE) {
    return line.slice(0, before.start) + line.slice(after.start);
  }
  const [head, tail] = [line.slice(0, before.end), line.slice(after.end).trimStart()];
  return tail ? `${head}${before.strength === LIST && /;$/.test(head) ? ' ' : ''}${tail}` : head.trimEnd();
}

/** A bullet, or a label as in "Nora: likes tea; rows", belongs to the line's other claims too. */
function sharedStart(line: string, match: Span): string {
  const lead = line.slice(0, match.start);
  if (/^[^.;,!?]*: +$/.test(lead) && line.slice(match.start, match.end).includes(' ')) return lead;
  const bullet = BULLET.exec(lead);
  return bullet ? bullet[0] : lead.slice(0, lead.length - lead.trimStart().length);
}

function cutMatch(text: string, match: Span): string {
  const from = text.lastIndexOf('\n', match.start) + 1;
  const to = `${text}\n`.indexOf('\n', match.end);
  const line = text.slice(from, to);
  const start = sharedStart(line, { start: match.start - from, end: match.end - from });
  const offset = from + start.length;
  const rest = cutClause(text.slice(offset, to), { start: match.start - offset, end: match.end - offset });
  if (/[\p{L}\p{N}\p{So}]/u.test(rest)) return text.slice(0, from) + start + rest + text.slice(to);
  return text.slice(0, from) + text.slice(to + 1);
}

const wordsOf = (text: string): string[] => gist(text).match(/[\p{L}\p{N}\p{M}\p{So}]+/gu) ?? [];

/** The text without the words at `span` and nothing else, but for the separator that a whole clause leaves. */
export function cutWords(text: string, span: Span): string {
  const [head, tail] = [text.slice(0, span.start), text.slice(span.end)];
  const said = (rest: string): string =>
    wordsOf(rest.replace(new RegExp(BULLET, 'gm'), ''))
      .filter((word) => !['and', 'but'].includes(word))
      .join('');
  const withoutClause = cutMatch(text, span);
  if (said(withoutClause) === said(head + tail)) return trim(withoutClause);
  const closesUp = /^(?:[ \n]|[,;.!?)](?:\s|$)|$)/.test(tail);
  return trim(
    /(?:^|\n)$/.test(head)
      ? head + tail.replace(/^ +/, '')
      : (closesUp ? head.replace(/ +$/, '') : head) + tail,
  );
}

/** The claims of `text` that say more than the `named` words do, and that `kept` does not say again. */
export function claimsBeyond(text: string, named: string, kept: string): string[] {
  const claims = text
    .split('\n')
    .flatMap((line) => line.replace(BULLET, '').replace(SEPARATOR, '\n').split('\n'));
  const rest = (claim: string): string[] => {
    const [match] = findPhrase(claim, named);
    if (match) return [claim.slice(0, match.start), claim.slice(match.end)];
    return findPhrase(named, claim).length > 0 ? [] : [claim];
  };
  const isLost = (words: string): boolean =>
    wordsOf(words).length > 0 && findPhrase(kept, words).length === 0;
  return claims.map(trim).filter((claim) => rest(claim).some(isLost));
}

/** An entry that says a claim more often than this is nothing but the claim, and goes whole. */
const MAX_CUTS = 100;

/** The entry without any of `claims`, or null if it says nothing else. */
export function cutFromEntry(entry: string, claims: string[]): string | null {
  const original = splitTag(entry).text;
  const wanted = claims.map((claim) => splitTag(claim).text).sort((a, b) => b.length - a.length);
  let text = original;
  for (const claim of wanted) {
    for (let cuts = 0; ; cuts++) {
      const [match] = findPhrase(text, claim);
      if (!match) break;
      if (cuts === MAX_CUTS) return null;
      text = trim(cutMatch(text, match));
    }
  }
  if (text === original) return entry;
  return text ? entry.slice(0, entry.length - original.length) + text : null;
}
