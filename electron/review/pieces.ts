import type { Span } from '../../shared/facts.ts';
import type { Language } from '../text/languages.ts';
import { partsOf, type Token, tokens } from '../text/tokens.ts';
import { segmentsOf } from '../text/unspaced.ts';
import { languageOf } from './language.ts';
import { keyOfWord, type Meaning, type Meanings, meaningsOf } from './lexicon/meanings.ts';
import { readNumber } from './numbers.ts';

/** A word or a listed phrase, with what it means. */
export interface Piece extends Span {
  key: string;
  meaning: Meaning;
}

interface Word extends Span {
  key: string;
}

const LONGEST_PHRASE = 4;
/** Longer texts are compared by how they begin. */
const MOST_CHARACTERS = 1_000;

const NOT: Meaning = { id: '', sense: 'not' };
const FUNCTION_WORD: Meaning = { id: '' };
const OWNER: Meaning = { id: '', sense: 'of' };

/** Endings that negate a verb, each with what the plain verb has in its place. */
const NEGATIVE_ENDINGS: Partial<Record<Language, [RegExp, string][]>> = {
  tr: [
    [/(?<=..)m([iu])yor(?:um|uz|lar)?$/, '$1yor'],
    [/(?<=..)m([ae])z$/, '$1r'],
  ],
};
const JAPANESE_NOT = /ない|ません|なかった|なく/g;

const toWord = ({ text, start, end }: Token): Word => ({ key: keyOfWord(text), start, end });

/** "Nora's", "l'école" and "İzmir'de" as two words each, and "dark-mode" too. */
function splitWord(token: Token, meanings: Meanings): Word[] {
  const word = toWord(token);
  if (!/['-]/.test(word.key) || meanings.listed(word.key)) return [word];
  if (/^[\p{L}\p{M}]+(-[\p{L}\p{M}]{3,})+$/u.test(word.key)) return partsOf(token).map(toWord);
  const cut = token.text.search(/['’]/);
  if (cut < 0 || (meanings.of(word.key).id === '' && cut > 1)) return [word];
  const [head, tail] = [token.text.slice(0, cut), token.text.slice(cut + 1)];
  const elided = meanings.of(keyOfWord(head)).id === '' || /^(qu|dell|all|nell)$/i.test(head);
  return [
    { key: keyOfWord(head), start: token.start, end: token.start + cut },
    { key: elided ? keyOfWord(tail) : "'", start: token.start + cut + 1, end: token.end },
  ];
}

/** The runtime's dictionary glues small words to their neighbours: 住在, 不吃, 我的. */
function splitSegment(segment: Token, meanings: Meanings): Word[] {
  const word = toWord(segment);
  const { key, start, end } = word;
  if (meanings.listed(key) || key.length !== end - start) return [word];
  for (let cut = key.length - 1; cut > 0; cut--) {
    const [head, tail] = [key.slice(0, cut), key.slice(cut)];
    const known = [head, tail].every((part) => meanings.listed(part) || meanings.of(part).id === '');
    if (known || (/^[不没]$/.test(head) && !/^[错同过断仅少久]/.test(tail)) || /^[是的]$/.test(tail)) {
      return [
        { key: head, start, end: start + cut },
        { key: tail, start: start + cut, end },
      ];
    }
  }
  return [word];
}

function splitRun(run: Token, language: Language, meanings: Meanings): Word[] {
  const segments = segmentsOf(run);
  if (language !== 'ja') return segments.flatMap((segment) => splitSegment(segment, meanings));
  const negations = [...run.text.matchAll(JAPANESE_NOT)].map(({ index = 0 }) => run.start + index);
  return segments.flatMap((segment) => {
    const negated = negations.some((at) => at >= segment.start && at < segment.end);
    return negated
      ? [toWord(segment), { key: 'ない', start: segment.end, end: segment.end }]
      : toWord(segment);
  });
}

function phraseAt(
  words: Word[],
  at: number,
  meanings: Meanings,
  unspaced: boolean,
): [Piece, number] | undefined {
  const first = words[at];
  if (!first || !(unspaced || meanings.startsPhrase(first.key))) return undefined;
  for (const phrase = words.slice(at, at + LONGEST_PHRASE); phrase.length > 1; phrase.pop()) {
    const key = phrase.map((word) => word.key).join(unspaced && first.key > '~' ? '' : ' ');
    const meaning = meanings.listed(key);
    if (meaning) return [{ key, meaning, start: first.start, end: phrase.at(-1)?.end ?? 0 }, phrase.length];
  }
  return undefined;
}

function piecesOfWord({ key, start, end }: Word, language: Language, meanings: Meanings): Piece[] {
  const piece = (meaning: Meaning): Piece => ({ key, start, end, meaning });
  if (/^\p{Extended_Pictographic}/u.test(key)) return [];
  if (key === "'") return [piece(language === 'en' ? OWNER : FUNCTION_WORD)];
  // "9h" is nine o'clock in French and Portuguese.
  const number = readNumber(language === 'fr' || language === 'pt' ? key.replace(/^(\d+)h$/, '$1') : key);
  if (number) return number.map((part) => piece(typeof part === 'string' ? meanings.of(part) : part));
  if (language === 'ja' && /^\p{sc=Hiragana}+$/u.test(key) && !meanings.listed(key))
    return [piece(FUNCTION_WORD)];
  const ending = NEGATIVE_ENDINGS[language]?.find(([negative]) => negative.test(key));
  if (ending) return [piece(NOT), piece(meanings.of(key.replace(...ending)))];
  return [piece(meanings.of(key))];
}

/** A text's language, and its words with their meanings. */
export function readPieces(whole: string): { language: Language; pieces: Piece[] } {
  const text = whole.slice(0, MOST_CHARACTERS);
  const found = [...tokens(text)];
  const language = languageOf(text, found);
  const meanings = meaningsOf(language);
  const unspaced = language === 'zh' || language === 'ja' || language === 'th';
  const words: Word[] = [];
  for (const token of found)
    words.push(...(token.unspaced ? splitRun(token, language, meanings) : splitWord(token, meanings)));
  const pieces: Piece[] = [];
  for (let at = 0, word = words[0]; word; word = words[at]) {
    const phrase = phraseAt(words, at, meanings, unspaced);
    pieces.push(...(phrase ? [phrase[0]] : piecesOfWord(word, language, meanings)));
    at += phrase?.[1] ?? 1;
  }
  return { language, pieces };
}
