import { requireLater } from '../platform/package-root.ts';
import { stripAffixes } from './affixes.ts';
import { lookUp } from './dictionary.ts';
import { fold } from './fold.ts';
import type { Language } from './languages.ts';
import { memo } from './memo.ts';

type Stemmer = (word: string) => string;

const ALGORITHMS: Partial<Record<Language, string>> = {
  en: 'english',
  es: 'spanish',
  fr: 'french',
  pt: 'portuguese',
  it: 'italian',
  de: 'german',
  nl: 'dutch',
  ru: 'russian',
};

type Rewrite = [ending: RegExp, replacement: string];

// Words are folded before they are stemmed, so that typing without accents changes nothing. These put
// back the accents by which Snowball knows an ending.
const ACCENTS: Partial<Record<Language, Rewrite[]>> = {
  es: [
    [/cion$/, 'ción'],
    [/(?<=...)ia(s|n|mos)?$/, 'ía$1'],
    [/(?<=...)io$/, 'ió'],
  ],
  pt: [
    [/cao$/, 'ção'],
    [/coes$/, 'ção'],
    [/oes$/, 'ão'],
    [/ao$/, 'ão'],
  ],
  fr: [
    [/ee(s?)$/, 'ée$1'],
    [/iere(s?)$/, 'ière$1'],
  ],
  it: [[/ita$/, 'ità']],
};

/** Further stems of a word, for what Snowball is known to leave apart. */
const ALSO: Partial<Record<Language, Rewrite[]>> = {
  // Umlauts typed as two letters; a genitive -s after a vowel; participles and infinitives with ge- and zu-.
  de: [
    [/([aou])e/g, '$1'],
    [/(?<=..[aiouy])s$/, ''],
    [/^ge(...+?)e?t$/, '$1'],
    [/(?<=...[^aeious])e?t$/, ''],
    [/^(ab|an|auf|aus|ein|mit|nach|um|vor)(?:zu|ge)(?=....)/, '$1'],
  ],
  nl: [
    [/^ge(...+)[dt]$/, '$1'],
    [/(?<=...)t$/, ''],
    [/(?<=..[aeiou])s$/, ''],
  ],
  // Snowball leaves the plural on a short word: uvas, irmãs.
  es: [[/(?<=^.{2,3}[aeo])s$/, '']],
  pt: [[/(?<=^.{2,3}[aeo])s$/, '']],
  // Folding took the accent that makes a participle of "envoyé".
  fr: [[/(?<=y)ee?s?$/, 'er']],
  // British and American spellings.
  en: [
    [/(?<=...)our(?=s?$|ite|ed$|ing$|hood)/, 'or'],
    [/(?<=...)is(?=e[ds]?$|ing$|ation)/, 'iz'],
    [/(?<=..[bt])re(?=s?$)/, 'er'],
    [/(?<=...)ence(?=s?$)/, 'ense'],
  ],
  // Snowball reads the end of a name or noun as a verb's: Марина, but Марины; and a vowel may drop out.
  ru: [
    [/(?<=...)(?:[аеиоуыюяйь]|ой|ей|ом|ем|ам|ах|ов|ами)$/, '='],
    [/(?<=...[аеи])й$/, '='],
    [/(?<=..[^аеиоуыэюя])[ео]([клнц])$/, '$1='],
  ],
};

// Orama's English stemmer is Porter's first, and not Snowball's.
const stemmer = memo(
  (algorithm): Stemmer =>
    algorithm === 'english'
      ? requireLater('porter2').stem
      : requireLater(`@orama/stemmers/${algorithm}`).stemmer,
);

function snowballStem(word: string, language: Language, algorithm: string): string {
  // A rewrite marks with `=` a stem that is finished.
  if (word.endsWith('=')) return word.slice(0, -1);
  const accented = (ACCENTS[language] ?? []).reduce((text, rule) => text.replace(...rule), word);
  return fold(stemmer(algorithm)(accented));
}

function findStems(word: string, language: Language): string[] {
  const algorithm = ALGORITHMS[language];
  if (!algorithm) return stripAffixes(word, language) ?? [word];
  const spellings = new Set([word, ...(ALSO[language] ?? []).map((rule) => word.replace(...rule))]);
  return [...new Set([...spellings].map((spelling) => snowballStem(spelling, language, algorithm)))];
}

const stemsIn = memo((language) => memo((word) => findStems(word, language as Language)));

/** The stems that a folded word may have, the usual one first. Forms of one word share a stem. */
export const stemsOf = (word: string, language: Language): string[] => stemsIn(language)(word);

/** The first of `stemsOf`, without the work of finding the others. */
export function usualStem(word: string, language: Language): string {
  const algorithm = ALGORITHMS[language];
  return algorithm ? snowballStem(word, language, algorithm) : (stripAffixes(word, language)?.[0] ?? word);
}

/** The dictionary forms of an irregular word: "go" for "went". None for a regular one. */
export const lemmasOf = (word: string, language: Language): string[] => lookUp(language, 'forms', word);

/** The irregular forms of a dictionary form: "went" for "go". */
export const irregularForms = (lemma: string, language: Language): string[] =>
  lookUp(language, 'forms', `=${lemma}`);

/** How dictionary forms end, after the stem. */
const LEMMA_ENDINGS: Partial<Record<Language, string[]>> = {
  en: ['', 'e'],
  es: ['ar', 'er', 'ir'],
  pt: ['ar', 'er', 'ir'],
  fr: ['er', 'ir', 're', 'oir'],
  it: ['are', 'ere', 'ire'],
  de: ['', 'en'],
  nl: ['', 'en'],
  ru: ['', 'а', 'я', 'о', 'е', 'ь', 'ть', 'ать', 'ять', 'ить', 'еть', 'ый', 'ий'],
};

/** What to look a word up as. Regular forms ("buying") are in no dictionary, so theirs are guessed. */
export function dictionaryForms(word: string, language: Language): string[] {
  const stems = stemsOf(word, language);
  const guesses = stems.flatMap((stem) => (LEMMA_ENDINGS[language] ?? []).map((ending) => stem + ending));
  if (language === 'en') guesses.push(word.replace(/ie[sd]$/, 'y'), word.replace(/s$/, ''));
  const likely = guesses.filter((guess) => stemsOf(guess, language).some((stem) => stems.includes(stem)));
  return [...new Set([word, ...lemmasOf(word, language), ...likely])];
}
