import { ar, bn, hi, id, tr } from './grammar/asian.ts';
import { ja, ko, th, zh } from './grammar/east-asian.ts';
import { de, en, nl } from './grammar/germanic.ts';
import type { Grammar, Role } from './grammar/grammar.ts';
import { es, fr, it, pt } from './grammar/romance.ts';
import { pl, ru } from './grammar/slavic.ts';
import { lazy, memo } from './memo.ts';
import { keyOf } from './tokens.ts';
import { unitKeys } from './unspaced.ts';

const GRAMMARS = { en, es, fr, pt, it, de, nl, pl, tr, id, ru, ar, hi, bn, ko, th, zh, ja };
export type Language = keyof typeof GRAMMARS;
const LANGUAGES = Object.keys(GRAMMARS) as Language[];
const LATIN = LANGUAGES.slice(0, LANGUAGES.indexOf('ru'));

/** A set of languages, one bit each. */
export type Languages = number;
export const only = (...languages: Language[]): Languages =>
  languages.reduce((set, language) => set | (1 << LANGUAGES.indexOf(language)), 0);
export const listOf = (set: Languages): Language[] => LANGUAGES.filter((_, bit) => set & (1 << bit));
export const ALL_LATIN = only(...LATIN);

const SCRIPTS: [RegExp, Language][] = [
  [/^\p{sc=Cyrillic}/u, 'ru'],
  [/^\p{sc=Arabic}/u, 'ar'],
  [/^\p{sc=Devanagari}/u, 'hi'],
  [/^\p{sc=Bengali}/u, 'bn'],
  [/^\p{sc=Hangul}/u, 'ko'],
  [/^\p{sc=Thai}/u, 'th'],
  [/^\p{sc=Han}/u, 'zh'],
  [/^[\p{sc=Hiragana}\p{sc=Katakana}]/u, 'ja'],
];
/** Null for Latin script, which many languages share, and for scripts that we have no rules for. */
export const languageOfScript = (word: string): Language | null =>
  SCRIPTS.find(([script]) => script.test(word))?.[1] ?? null;

export const hasKana = (text: string): boolean => /[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text);

/** A language's closed-class words by key. A phrase's keys are joined by spaces. */
export const rolesOf: (language: Language) => Map<string, Role> = memo((language) => {
  const spell = ['zh', 'ja', 'th'].includes(language)
    ? (entry: string) => unitKeys(entry).join('')
    : (entry: string) => entry.split('_').map(keyOf).join(' ');
  const lists = Object.entries(GRAMMARS[language as Language]) as [keyof Grammar, string][];
  // Folding can join two words ("ou" and "où"); the later class, which says more, wins.
  return new Map(lists.flatMap(([role, list]) => list.split(/\s+/).map((entry) => [spell(entry), role])));
});

const latinFunctionWords = lazy(() => {
  const languages = new Map<string, Languages>();
  for (const language of LATIN) {
    for (const key of rolesOf(language).keys())
      languages.set(key, (languages.get(key) ?? 0) | only(language));
  }
  return languages;
});

const TELLING_LETTERS: [RegExp, Languages][] = [
  [/[ñ¿¡]/i, only('es')],
  [/[ãõ]/i, only('pt')],
  [/[äß]/i, only('de')],
  [/[öü]/i, only('de', 'tr')],
  [/[ğşıİ]/, only('tr')],
  [/[ąćęłńśźż]/i, only('pl')],
  [/[èù]/i, only('fr', 'it')],
  [/[êâ]/i, only('fr', 'pt')],
  [/[áíú]/i, only('es', 'pt')],
  [/ç/i, only('fr', 'pt', 'tr')],
];

/** Counts the signs of each Latin-script language in one text: its function words and its letters. */
export class LanguageVote {
  readonly #votes = new Uint16Array(LATIN.length);

  constructor(text: string) {
    if (!/[¡-ž]/.test(text)) return;
    for (const [letters, languages] of TELLING_LETTERS) if (letters.test(text)) this.#count(languages);
  }

  add(key: string): void {
    this.#count(latinFunctionWords().get(key) ?? 0);
  }

  #count(languages: Languages): void {
    for (let bit = 0; languages >> bit; bit++) {
      if (languages & (1 << bit)) this.#votes[bit] = (this.#votes[bit] ?? 0) + 1;
    }
  }

  /** Those of `among` with the most signs, and at least `least`. */
  leaders(among: Languages = ALL_LATIN, least = 1): Languages {
    let best = least;
    let leaders = 0;
    this.#votes.forEach((votes, bit) => {
      if (votes < best || !(among & (1 << bit))) return;
      leaders = (votes > best ? 0 : leaders) | (1 << bit);
      best = votes;
    });
    return leaders;
  }
}
