import { foldCharacters } from './reading.ts';

type Latin = 'en' | 'es' | 'fr' | 'pt' | 'it' | 'de' | 'nl' | 'pl' | 'tr' | 'id' | 'otherLatin';
type Unbounded = 'zh' | 'ja' | 'ko' | 'th' | 'hi' | 'ar' | 'bn' | 'otherScripts';

/**
 * One idea in many languages, each as the source of a regular expression in lower case, where
 *   `%` is any ending of a word,
 *   `~` is up to three words, each with its space, and
 *   `…` is a short stretch of one sentence.
 * Every repetition is bounded, which keeps matching linear in the length of a text.
 */
export type Words = Partial<Record<Latin | 'ru' | 'uk' | Unbounded, string>>;

const LATIN = new Set(['en', 'es', 'fr', 'pt', 'it', 'de', 'nl', 'pl', 'tr', 'id', 'otherLatin']);
const CYRILLIC = new Set(['ru', 'uk']);

/** Scripts in which the plugin sees no part of a password, as the inside of a character class. */
export const FOREIGN = '\\u0600-\\u06ff\\u0900-\\u0e7f\\u3000-\\u9fff\\uac00-\\ud7af';

/** Matches any of the words, whole in the scripts where words have clear edges. */
export function anyOf(...tables: Words[]): string {
  const entries = tables.flatMap((table) => Object.entries(table));
  const join = (keep: (language: string) => boolean): string =>
    entries
      .filter(([language]) => keep(language))
      .map(([, source]) => source)
      .join('|');
  const latin = join((language) => LATIN.has(language));
  const cyrillic = join((language) => CYRILLIC.has(language));
  const rest = join((language) => !LATIN.has(language) && !CYRILLIC.has(language));
  const parts = [latin && `\\b(?:${latin})\\b`, cyrillic && `(?<![а-я])(?:${cyrillic})(?![а-я])`, rest];
  return `(?:${parts.filter(Boolean).join('|')})`;
}

/** Compiles a source, written as in `Words`, for matching against a `Reading`. */
export function pattern(source: string, flags = ''): RegExp {
  const expanded = source
    .replaceAll('%', '[a-zа-яії]{0,12}')
    .replaceAll('~', '(?:[^\\s.!?;]{1,30} ){0,3}')
    .replaceAll('…', '(?:[^.!?。।\\n]|\\.(?=\\S)){0,40}?');
  return new RegExp(foldCharacters(expanded).replaceAll(' ', '\\s'), flags);
}
