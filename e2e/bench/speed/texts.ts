// Invented facts: real words of each language, drawn by their real frequencies, in no sensible order.
import { readDictionary } from '../../../electron/text/dictionary-file.ts';

const SCRIPTS = {
  en: 'Latin',
  de: 'Latin',
  es: 'Latin',
  ru: 'Cyrillic',
  zh: 'Han',
  ja: 'Han Hiragana Katakana',
};
export type Language = keyof typeof SCRIPTS;
export const LANGUAGES = Object.keys(SCRIPTS) as Language[];

/** The same numbers in [0, 1) on every run. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Commonest first. */
function vocabulary(language: Language): string[] {
  const letters = SCRIPTS[language].split(' ').map((script) => `\\p{Script=${script}}`);
  const own = new RegExp(`^[${letters.join('')}]+$`, 'u');
  return readDictionary(`${language}.common`)
    .split('\n')
    .map((line) => line.split('\t'))
    .filter(([word = '']) => own.test(word))
    .sort((a, b) => Number(b[1]) - Number(a[1]))
    .map(([word = '']) => word);
}

const SYLLABLES = 'ba de fi go hu ka le mi no pu ra se ti vo za'.split(' ');

export class Texts {
  readonly #random: () => number;
  readonly #words = new Map(LANGUAGES.map((language) => [language, vocabulary(language)]));

  constructor(seed: number) {
    this.#random = seeded(seed);
  }

  /** A word's chance falls with its rank, from the `skip` commonest on. */
  #word(language: Language, skip: number): string {
    const words = this.#words.get(language) ?? [];
    return words[Math.floor(skip * (words.length / skip) ** this.#random()) - 1] ?? '';
  }

  #join(language: Language, count: number, skip: number): string {
    const words = Array.from({ length: count }, () => this.#word(language, skip));
    return words.join(language === 'zh' || language === 'ja' ? '' : ' ');
  }

  /** One of `among` two-word names. */
  name(among: number): string {
    const digits = [...(Math.floor(this.#random() * among) + 15 ** 4).toString(15)];
    const [a, b, c, d, e] = digits.map((digit) => SYLLABLES[Number.parseInt(digit, 15)]);
    return `M${e}${c} T${d}${b}${a}`;
  }

  fact(language: Language, name: string): string {
    return `${name} ${this.#join(language, 11, 1)}`;
  }

  /** One to three words, none of them among the hundred commonest. */
  query(language: Language): string {
    return this.#join(language, 1 + Math.floor(this.#random() * 3), 100);
  }
}
