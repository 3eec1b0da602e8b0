import type { Span } from '../../shared/facts.ts';
import { lemmasOf, stemsOf } from './stems.ts';
import { isHan, unitKeys } from './unspaced.ts';
import { readWords, type Word } from './words.ts';

function stemOfWord({ key, text, unspaced, languages: [language = 'en'] }: Word): string {
  if (unspaced) return (language === 'ja' && unitKeys(text).filter(isHan).join('')) || key;
  if (/[^\p{L}\p{M}]/u.test(key)) return key;
  // "Lives" and "leaves" are listed as irregular plurals, but are more often verbs.
  const lemma = language === 'en' && key.endsWith('ves') ? key : (lemmasOf(key, language)[0] ?? key);
  return (stemsOf(lemma, language)[0] ?? key).normalize('NFC');
}

/** One folded stem for each word of a text, in order, without function words. Negations are function words. */
export const contentTerms = (text: string): string[] =>
  readWords(text)
    .filter((word) => word.role === 'content')
    .map(stemOfWord);

/** The same, each with its place in the text. */
export const placedTerms = (text: string): (Span & { term: string })[] =>
  readWords(text)
    .filter((word) => word.role === 'content')
    .map((word) => ({ start: word.start, end: word.end, term: stemOfWord(word) }));
