import { frequency } from '../text/dictionary.ts';
import { ALL_LATIN, hasKana, type Language, languageOfScript, listOf } from '../text/languages.ts';
import { memo } from '../text/memo.ts';
import { keyOf, type Token } from '../text/tokens.ts';

const LATIN = listOf(ALL_LATIN);
/** A word that is missing from a language's commonest words is about this frequent there. */
const RARE = 3;
/** Technical English is common in every language, so English wins a near tie. */
const ENGLISH_LEAD = 0.5;

/** A word's script if that is not Latin, and else how much it speaks for each language. */
const evidenceOf = memo((word): Language | number[] => {
  const script = languageOfScript(word);
  const key = keyOf(word).replace(/'.*/, '');
  if (script || /[^a-z]/.test(key)) return script ?? [];
  // A name says little about the sentence that it stands in.
  const weight = /^\p{Lu}/u.test(word) ? 0.3 : 1;
  return LATIN.map((language) => weight * Math.max(0, frequency(key, language) - RARE));
});

/**
 * Always one language, by how common the words are in each. A fact is too short for its function words
 * to settle that, and two facts compare well only if they are stemmed alike.
 */
export function languageOf(text: string, words: Token[]): Language {
  const scores = LATIN.map((language): number => (language === 'en' ? ENGLISH_LEAD : 0));
  let script: Language | '' = '';
  let balance = 0;
  for (const { text: word, unspaced } of words) {
    const evidence = evidenceOf(unspaced ? word.slice(0, 1) : word);
    if (typeof evidence === 'string') {
      script = evidence;
      balance += unspaced ? word.length : 2;
    } else if (evidence.length > 0) {
      if (word >= 'a') balance--;
      evidence.forEach((score, at) => {
        scores[at] = (scores[at] ?? 0) + score;
      });
    }
  }
  if (script && balance > 0) return hasKana(text) ? 'ja' : script;
  return LATIN[scores.indexOf(Math.max(...scores))] ?? 'en';
}
