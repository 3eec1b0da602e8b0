import { stripAffixes } from '../../../../text/affixes.ts';
import { type Language, rolesOf } from '../../../../text/languages.ts';
import { memo } from '../../../../text/memo.ts';
import { lemmasOf, usualStem } from '../../../../text/stems.ts';
import { isUnspaced, keyOf } from '../../../../text/tokens.ts';
import { isHan, unitKeys } from '../../../../text/unspaced.ts';
import { ar, bn, hi, id, tr } from './asian.ts';
import { ja, ko, th, zh } from './east-asian.ts';
import { en, PRODUCTS } from './english.ts';
import type { Lexicon, Sense } from './lexicon.ts';
import { countryNames, durationNames, languageNames, monthNames, weekdayNames } from './names.ts';
import { pl, ru } from './slavic.ts';
import { de, es, fr, it, nl, pt } from './western.ts';

const LEXICONS = { en, es, fr, pt, it, de, nl, pl, tr, id, ru, ar, hi, bn, ko, th, zh, ja };

/** What is known of a word or phrase. */
export interface Meaning {
  /** The same for words that mean the same. Empty for a function word. */
  id: string;
  sense?: Sense;
  /** It means the opposite of `id`. False for a listed synonym. */
  opposite?: boolean;
  /** The set of alternatives that it is one of. */
  among?: string;
  quantity?: 'number' | 'weekday' | 'month';
  seconds?: number;
}

/** These senses are one meaning each, whichever word carries them. */
const SHARED_IDS: Partial<Record<Sense, string>> = {
  live: '=live',
  work: '=work',
  use: '=use',
  prefer: '=like',
  like: '=like',
  dislike: '=like',
  before: '=before',
  after: '=after',
};
const OWN_IDS: Sense[] = ['single', 'many', 'attribute', 'thing'];
const INFLECTED: Sense[] = [...OWN_IDS, 'live', 'work', 'use', 'prefer', 'like', 'dislike'];

const setWith = (product: string): string =>
  `product${PRODUCTS.split(',').findIndex((set) => set.split(/\s+/).includes(product))}`;

/** The sets of products of which one person often uses several. */
export const SIDE_BY_SIDE = { languages: setWith('python'), networks: setWith('slack') };

export const keyOfWord = (word: string): string => (isUnspaced(word) ? unitKeys(word).join('') : keyOf(word));

const spell = (entry: string): string => entry.split(/[_ ]/).map(keyOfWord).join(' ');
const wordsOf = (list = ''): string[] => (list.match(/\S+/g) ?? []).map(spell);

function stemOf(key: string, language: Language): string {
  if (isUnspaced(key)) return (language === 'ja' && [...key].filter(isHan).join('')) || key;
  if (/[^\p{L}\p{M}]/u.test(key)) return key;
  return usualStem(lemmasOf(key, language)[0] ?? key, language);
}

/** One language's lexicon, ready for looking words up. */
export class Meanings {
  readonly #language: Language;
  readonly #exact = new Map<string, Meaning>();
  readonly #byStem = new Map<string, Meaning>();
  readonly #phraseStarts = new Set<string>();

  constructor(language: Language) {
    this.#language = language;
    const { numbers, synonyms = '', alternatives = '', ...senses }: Partial<Lexicon> = LEXICONS[language];
    for (const [sense, list] of Object.entries(senses) as [Sense, string][]) {
      const id = SHARED_IDS[sense] ?? (OWN_IDS.includes(sense) ? undefined : '');
      const facts = {
        sense,
        ...(id !== undefined && { id }),
        ...(sense === 'dislike' && { opposite: true }),
      };
      for (const key of wordsOf(list)) this.#add(key, facts, INFLECTED.includes(sense));
    }
    for (const set of synonyms.split(',')) this.#addSynonyms(set);
    for (const [at, set] of alternatives.split(',').entries())
      for (const key of wordsOf(set)) this.#add(key, { among: `${language}${at}` });
    for (const [at, set] of PRODUCTS.split(',').entries())
      for (const key of wordsOf(set)) this.#add(key, { among: `product${at}` }, false);
    for (const name of countryNames(language))
      this.#add(spell(name), { among: 'country' }, language === 'ru');
    for (const name of languageNames(language)) this.#add(spell(name), { among: 'language' });
    for (const [word, seconds] of durationNames(language)) this.#add(spell(word), { seconds }, false);
    for (const [at, key] of wordsOf(numbers).entries())
      if (!rolesOf(language).has(key)) this.#add(key, { id: String(at + 2), quantity: 'number' }, false);
    this.#addCalendar('weekday', weekdayNames(language));
    this.#addCalendar('month', monthNames(language));
  }

  /** The entry for exactly this word or phrase. */
  listed(key: string): Meaning | undefined {
    return this.#exact.get(key);
  }

  startsPhrase(key: string): boolean {
    return this.#phraseStarts.has(key);
  }

  of(key: string): Meaning {
    const listed = this.#exact.get(key);
    if (listed) return listed;
    const role = rolesOf(this.#language).get(key);
    if (role === 'function' || role === 'and' || role === 'which') return { id: '' };
    const stem = stemOf(key, this.#language);
    // Korean and Turkish endings come off one by one, and the shortest stem may be too short to know.
    const stems = stripAffixes(key, this.#language) ?? [];
    const within = stems.map((other) => this.#exact.get(other)).filter((meaning) => meaning?.id);
    return within.at(-1) ?? this.#byStem.get(stem) ?? { id: stem };
  }

  #add(key: string, facts: Partial<Meaning>, inflected = true): void {
    const stem = stemOf(key, this.#language);
    const base = this.#exact.get(key) ?? (inflected ? this.#byStem.get(stem) : undefined);
    const meaning = { id: stem, ...base, ...facts };
    this.#exact.set(key, meaning);
    // Of two words with one stem, the first keeps it.
    if (inflected && (!this.#byStem.has(stem) || this.#byStem.get(stem) === base))
      this.#byStem.set(stem, meaning);
    if (key.includes(' ')) this.#phraseStarts.add(key.slice(0, key.indexOf(' ')));
    // Where there are no spaces, a phrase may have been cut anywhere.
    else if (isUnspaced(key))
      for (let cut = 1; cut < key.length; cut++) this.#phraseStarts.add(key.slice(0, cut));
  }

  #addSynonyms(set: string): void {
    const entries = set.match(/\S+/g) ?? [];
    const id = stemOf(spell(entries[0] ?? ''), this.#language);
    for (const entry of entries)
      this.#add(spell(entry.replace('!', '')), { id, opposite: entry.startsWith('!') });
  }

  #addCalendar(quantity: 'weekday' | 'month', names: string[][]): void {
    for (const [at, spellings] of names.entries()) {
      for (const name of spellings) {
        const meaning = { id: `${quantity}${at + 1}`, quantity };
        // "Marching" is no month, but "Mondays" is a weekday.
        this.#add(spell(name), meaning, quantity === 'weekday' || this.#language !== 'en');
      }
    }
  }
}

export const meaningsOf: (language: Language) => Meanings = memo(
  (language) => new Meanings(language as Language),
);
