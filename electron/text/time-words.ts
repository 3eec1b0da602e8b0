import { TIMES } from './grammar/times.ts';
import { type Language, rolesOf } from './languages.ts';
import { memo } from './memo.ts';
import { stemsOf } from './stems.ts';
import { keyOf, tokens } from './tokens.ts';
import { unitKeys } from './unspaced.ts';
import type { Word } from './words.ts';

const UNITS = ['minute', 'hour', 'day', 'week', 'month', 'year'];
const HOURS = [2, 8, 12, 15, 19, 23];

/** The days, months, times of day and units of time in a language, from the runtime's locale data. */
function calendar(locale: string): string[] {
  const names = (options: Intl.DateTimeFormatOptions, dates: number[]): string[] => {
    const format = new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC', calendar: 'gregory' });
    return dates.map((date) => format.format(date));
  };
  const twelve = Array.from({ length: 12 }, (_, at) => at);
  const unitName = (unit: string): string =>
    new Intl.NumberFormat(locale, { style: 'unit', unit, unitDisplay: 'long' }).format(1);
  return [
    ...names(
      { weekday: 'long' },
      twelve.map((day) => Date.UTC(2000, 0, day)),
    ),
    ...names(
      { month: 'long' },
      twelve.map((month) => Date.UTC(2000, month)),
    ),
    ...names(
      { dayPeriod: 'long' },
      HOURS.map((hour) => Date.UTC(2000, 0, 1, hour)),
    ),
    ...UNITS.map(unitName),
  ].flatMap((name) => Array.from(tokens(name), ({ text }) => text));
}

const testFor = memo((code): ((word: Word) => boolean) => {
  const language = code as Language;
  const listed = TIMES[language].split(/\s+/);
  const named = calendar(language).filter((name) => !rolesOf(language).has(keyOf(name)));
  const entries = [...listed, ...named];
  if (['zh', 'ja', 'th'].includes(language)) {
    const pieces = entries.map((entry) => unitKeys(entry).join(''));
    const madeOfThem = new RegExp(`^(?:${pieces.join('|')}){1,5}$`, 'u');
    return ({ key }) => madeOfThem.test(key);
  }
  // Short stems are shared by chance, so short words must match as they stand.
  const stems = (key: string): string[] => [
    key,
    ...stemsOf(key, language).filter((stem) => stem.length >= 3),
  ];
  const known = new Set(entries.map(keyOf).flatMap(stems));
  return ({ key }) => stems(key).some((stem) => known.has(stem));
});

/** Whether a word could be part of saying when, how often or how many. */
export const tellsTime = (word: Word): boolean =>
  /^\d/.test(word.key) ||
  (word.languages.length > 0 ? word.languages : ['en']).some((language) => testFor(language)(word));
