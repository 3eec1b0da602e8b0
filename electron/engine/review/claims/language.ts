import { frequency } from '../../../text/dictionary.ts';
import { ALL_LATIN, hasKana, type Language, languageOfScript, listOf } from '../../../text/languages.ts';
import { memo } from '../../../text/memo.ts';
import { keyOf, type Token } from '../../../text/tokens.ts';

const LATIN = listOf(ALL_LATIN);
/** A word that is missing from a language's commonest words is about this frequent there. */
const RARE = 3;
/** Technical English is common in every language, so English wins a near tie. */
const ENGLISH_LEAD = 0.5;

/** With such a lead, further words are not looked up. */
const CLEAR_LEAD = 4;

const evidenceOf = memo((word) => {
  const key = keyOf(word).replace(/'.*/, '');
  // The word lists of other languages have it too, from the English that they quote.
  if (key === 'the') return LATIN.map((language) => (language === 'en' ? CLEAR_LEAD : 0));
  return /[^a-z]/.test(key) ? [] : LATIN.map((language) => Math.max(0, frequency(key, language) - RARE));
});

const scriptOf = memo((letter) => languageOfScript(letter) ?? '');

function leadOf(scores: number[]): number {
  const best = Math.max(...scores);
  const leader = scores.indexOf(best);
  return best - scores.reduce((second, score, at) => (at !== leader && score > second ? score : second), 0);
}

function latinLanguage(common: string[], capitalised: string[]): Language {
  const scores = LATIN.map((language): number => (language === 'en' ? ENGLISH_LEAD : 0));
  for (const [at, word] of [...common, ...capitalised].entries()) {
    // A name says little about the sentence that it stands in.
    const weight = at < common.length ? 1 : 0.3;
    evidenceOf(word).forEach((score, language) => {
      scores[language] = (scores[language] ?? 0) + weight * score;
    });
    if (leadOf(scores) > CLEAR_LEAD) break;
  }
  return LATIN[scores.indexOf(Math.max(...scores))] ?? 'en';
}

/**
 * Always one language, by how common the words are in each. A fact is too short for its function words
 * to settle that, and two facts compare well only if they are stemmed alike.
 */
export function languageOf(text: string, words: Token[]): Language {
  const common: string[] = [];
  const capitalised: string[] = [];
  let script: Language | '' = '';
  let inScript = 0;
  for (const { text: word, unspaced } of words) {
    const own = word < 'Ѐ' ? '' : scriptOf(word.slice(0, 1));
    if (own) {
      script = own;
      inScript += unspaced ? word.length : 2;
    } else if (word >= 'A') (word >= 'a' ? common : capitalised).push(word);
  }
  if (script && inScript > common.length) return hasKana(text) ? 'ja' : script;
  return latinLanguage(common, capitalised);
}
