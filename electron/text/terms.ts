import { lemmasOf, stemsOf } from './stems.ts';
import { isHan, unitKeys } from './unspaced.ts';
import { readWords, type Word } from './words.ts';

function stemOfWord({ key, text, unspaced, languages: [language = 'en'] }: Word): string {
  if (unspaced) return (language === 'ja' && unitKeys(text).filter(isHan).join('')) || key;
  if (/[^\p{L}\p{M}]/u.test(key)) return key;
  return (stemsOf(lemmasOf(key, language)[0] ?? key, language)[0] ?? key).normalize('NFC');
}

/** The folded stem of one word. `context` is the text around it, which tells its language. */
export function stem(word: string, context: string = word): string {
  const latin = readWords(context).find((other) => /^[a-z]/.test(other.key))?.languages ?? [];
  return readWords(word)
    .map((part) => stemOfWord(/^[a-z]/.test(part.key) ? { ...part, languages: latin } : part))
    .join('');
}

/** One folded stem for each word of a text, in order, without function words. Negations are function words. */
export const contentTerms = (text: string): string[] =>
  readWords(text)
    .filter((word) => word.role === 'content')
    .map(stemOfWord);
