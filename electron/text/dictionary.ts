import { readDictionary } from './dictionary-file.ts';
import type { Language } from './languages.ts';
import { memo } from './memo.ts';

/** The languages that have each kind of file. resources/dictionaries/generate.py describes the kinds. */
export const DICTIONARIES = {
  common: 'en es fr pt it de nl pl tr id ru ar hi bn ko zh ja',
  forms: 'en es fr pt it de nl pl ru',
  parts: 'de nl',
  kin: 'en es fr pt ja',
  related: 'en ru zh ja',
};
export type DictionaryKind = keyof typeof DICTIONARIES;

const TAB = 9;

/** Finds lines by their keys, without cutting out any that it passes. */
class Dictionary {
  readonly #text: string;
  /** Where each line begins, and where the last one ends. */
  readonly #starts: Int32Array;

  constructor(text: string) {
    const starts = [0];
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
    this.#text = text;
    this.#starts = Int32Array.from(starts);
  }

  valuesOf(key: string): string | undefined {
    const [text, starts] = [this.#text, this.#starts];
    for (let low = 0, high = starts.length - 1; low < high; ) {
      const middle = (low + high) >> 1;
      const start = starts[middle] as number;
      let at = 0;
      while (at < key.length && text.charCodeAt(start + at) === key.charCodeAt(at)) at++;
      const order = text.charCodeAt(start + at) - (at < key.length ? key.charCodeAt(at) : TAB);
      if (order === 0) return text.slice(start + at + 1, (starts[middle + 1] as number) - 1);
      if (order < 0) low = middle + 1;
      else high = middle;
    }
    return undefined;
  }
}

const dictionaryOf = memo((kind) =>
  memo((language) => {
    const exists = DICTIONARIES[kind as DictionaryKind].includes(language);
    return new Dictionary(exists ? readDictionary(`${language}.${kind}`) : '');
  }),
);

export const lookUp = (language: Language, kind: DictionaryKind, key: string): string[] =>
  dictionaryOf(kind)(language).valuesOf(key)?.split(' ') ?? [];

/** A folded word's Zipf frequency: 7 for "the", 5 for "garden". 0 if it is not among the commonest. */
export const frequency = (word: string, language: Language): number =>
  Number(dictionaryOf('common')(language).valuesOf(word.normalize('NFC')) ?? 0) / 10;
