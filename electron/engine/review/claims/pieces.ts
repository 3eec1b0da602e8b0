import type { Span } from '../../../../shared/facts.ts';
import type { Language } from '../../../text/languages.ts';
import { memo } from '../../../text/memo.ts';
import { isUnspaced, partsOf, type Token, tokens } from '../../../text/tokens.ts';
import { segmentsOf } from '../../../text/unspaced.ts';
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

interface KnownWord extends Word {
  meanings: Meaning[];
  startsPhrase: boolean;
}

const UNSPACED: Language[] = ['zh', 'ja', 'th'];
const LONGEST_PHRASE = 4;
/** Longer texts are compared by how they begin. */
export const MOST_CHARACTERS = 1_000;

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

/** "Not even one" and "not anyone" only stress the negation that follows. */
const JAPANESE_AT_ALL =
  /(?:一[\p{sc=Han}つ]|ひと[りつ]|誰|だれ|何|なに)も(?=[^。]*(?:ない|ません|なかった))/gu;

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

function meaningsOfWord(key: string, language: Language, meanings: Meanings): Meaning[] {
  if (/^\p{Extended_Pictographic}/u.test(key)) return [];
  if (key === "'") return [language === 'en' ? OWNER : FUNCTION_WORD];
  // "9h" is nine o'clock in French and Portuguese.
  const number = readNumber(language === 'fr' || language === 'pt' ? key.replace(/^(\d+)h$/, '$1') : key);
  if (number) return number.map((part) => (typeof part === 'string' ? meanings.of(part) : part));
  if (language === 'ja' && /^\p{sc=Hiragana}+$/u.test(key) && !meanings.listed(key)) return [FUNCTION_WORD];
  const ending = NEGATIVE_ENDINGS[language]?.find(([negative]) => negative.test(key));
  return ending ? [NOT, meanings.of(key.replace(...ending))] : [meanings.of(key)];
}

/** For each language, the words of a token or segment, with places counted from its start. */
const knownWords = memo((name) => {
  const language = name as Language;
  const meanings = meaningsOf(language);
  return memo((text): KnownWord[] => {
    const token = { text, start: 0, end: text.length, unspaced: isUnspaced(text) };
    const split = token.unspaced ? splitSegment : splitWord;
    const words = token.unspaced && language === 'ja' ? [toWord(token)] : split(token, meanings);
    return words.map(({ key, start, end }) => ({
      key,
      start,
      end,
      meanings: meaningsOfWord(key, language, meanings),
      startsPhrase: meanings.startsPhrase(key),
    }));
  });
});

function wordsOf(found: Token[], language: Language): KnownWord[] {
  const known = knownWords(language);
  const words: KnownWord[] = [];
  const add = (text: string, at: number): void => {
    for (const { key, start, end, meanings, startsPhrase } of known(text))
      words.push({ key, start: at + start, end: at + end, meanings, startsPhrase });
  };
  for (const token of found) {
    if (!token.unspaced) {
      add(token.text, token.start);
      continue;
    }
    const negations = language === 'ja' ? [...token.text.matchAll(JAPANESE_NOT)] : [];
    for (const { text, start, end } of segmentsOf(token)) {
      add(text, start);
      if (negations.some(({ index = 0 }) => token.start + index >= start && token.start + index < end))
        words.push(...known('ない').map((word) => ({ ...word, start: end, end })));
    }
  }
  return words;
}

/** The listed phrase that begins at a word, and how many words it has. */
function phraseAt(words: Word[], at: number, language: Language): [Piece, number] | undefined {
  const first = words[at] as Word;
  const meanings = meaningsOf(language);
  const space = UNSPACED.includes(language) && first.key > '~' ? '' : ' ';
  let key = first.key;
  let longest: [Piece, number] | undefined;
  for (const [after, word] of words.slice(at + 1, at + LONGEST_PHRASE).entries()) {
    key += space + word.key;
    const meaning = meanings.listed(key);
    if (meaning) longest = [{ key, start: first.start, end: word.end, meaning }, after + 2];
  }
  return longest;
}

/** A text's language, and its words with their meanings. */
export function readPieces(whole: string): { language: Language; pieces: Piece[] } {
  const text = whole.slice(0, MOST_CHARACTERS).replace(JAPANESE_AT_ALL, ({ length }) => ' '.repeat(length));
  const found = [...tokens(text)];
  const language = languageOf(text, found);
  const words = wordsOf(found, language);
  const pieces: Piece[] = [];
  for (let at = 0, word = words[0]; word; word = words[at]) {
    const phrase = word.startsPhrase ? phraseAt(words, at, language) : undefined;
    const { key, start, end } = word;
    if (phrase) pieces.push(phrase[0]);
    else for (const meaning of word.meanings) pieces.push({ key, start, end, meaning });
    at += phrase?.[1] ?? 1;
  }
  return { language, pieces };
}
