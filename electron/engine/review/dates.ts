// The days that a text names. Months and words such as "tomorrow" come from the runtime's locale data.

import type { Span } from '../../../shared/facts.ts';
import type { Language } from '../../text/languages.ts';
import { memo } from '../../text/memo.ts';
import { isUnspaced } from '../../text/tokens.ts';
import { monthNames } from './claims/lexicon/names.ts';

export interface NamedDay extends Span {
  /** The last day that it can mean, in days since 1970. */
  day: number;
  /** `yearless` may come round every year. `relative` is counted from the day of writing. */
  form: 'full' | 'yearless' | 'relative';
}

const DAY_MS = 86_400_000;
/** A day without a year is taken for the first such day from so long before it was written. */
const LOOK_BACK = 120;
const SPANS = { day: 1, week: 7, month: 31 } as const;

/** Not within a word, a path, a version or an id. */
const OPEN = String.raw`(?<![\p{sc=Latin}\p{sc=Cyrillic}\d_/.#-])`;
const CLOSE = String.raw`(?![\p{sc=Latin}\p{sc=Cyrillic}\d_/]|[.:-][\p{L}\d])`;
const YEAR = String.raw`(?<year>20\d\d)`;
const DAY = String.raw`(?:\d\d?\s?[-–]\s?)?(?<day>\d\d?)(?:st|nd|rd|th|er)?`;
const pattern = (source: string): RegExp => new RegExp(`${OPEN}(?:${source})${CLOSE}`, 'giu');

const IN_FIGURES = [
  pattern(String.raw`${YEAR}[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)(?:T[\d:.]+Z?)?`),
  pattern(String.raw`(?<day>\d\d?)(?<mark>[./-])(?<month>\d\d?)\k<mark>${YEAR}`),
  new RegExp(String.raw`(?:${YEAR}\s?[年년]\s?)?(?<month>\d\d?)\s?[月월]\s?(?<day>\d\d?)\s?[日号일]`, 'gu'),
];

const calendarOf = memo((code) => {
  const languages = [...new Set(['en', code as Language] as const)];
  const months = new Map<string, number>([['sept', 9]]);
  const ahead = new Map<string, number>();
  for (const language of languages) {
    for (const [at, names] of monthNames(language).entries())
      for (const name of names) months.set(name.toLowerCase(), at + 1);
    const format = new Intl.RelativeTimeFormat(language, { numeric: 'auto' });
    for (const [unit, days] of Object.entries(SPANS))
      for (const count of [0, 1])
        ahead.set(format.format(count, unit as keyof typeof SPANS).replace('’', "'"), (count + 1) * days - 1);
  }
  const month = `(?<month>${[...months.keys()].join('|')})\\.?`;
  const anyOf = (names: string[]): string => names.join('|').replaceAll("'", "['’]") || '(?!)';
  const [unspaced, spaced] = [true, false].map((is) =>
    anyOf([...ahead.keys()].filter((name) => isUnspaced(name) === is)),
  );
  const weekday = '(?:mon|tues|wednes|thurs|fri|satur|sun)day';
  return {
    months,
    ahead,
    dates: [
      ...IN_FIGURES,
      pattern(String.raw`${DAY}\.? (?:of |de )?${month}(?:,? (?:de )?${YEAR})?`),
      pattern(`${month} ${DAY}(?:,? ${YEAR})?`),
      pattern(`${month} (?:de )?${YEAR}`),
    ],
    // After an article, "mañana" and "Morgen" are the morning.
    relative: new RegExp(
      `(?<![\\p{L}\\p{M}]|\\b(?:la|am|the) )(?:${spaced}|tonight|this (?:morning|afternoon|evening)|(?<soon>(?:this|next) (?:weekend|${weekday})))(?![\\p{L}\\p{M}'’-])|${unspaced}`,
      'giu',
    ),
  };
});

/** Day 0 is the last of the month before. */
const dayOf = (year: number, month: number, day: number): number => Date.UTC(year, month - 1, day) / DAY_MS;

function resolve(
  fields: Record<string, string | undefined>,
  months: Map<string, number>,
  written: number,
): number | undefined {
  const month = months.get(fields.month?.toLowerCase() ?? '') ?? Number(fields.month);
  const [day, year] = [Number(fields.day), Number(fields.year)];
  if (!fields.day) return dayOf(year, month + 1, 0);
  // 3/4/2026 is read both ways, and the later day counts.
  const readings = [[month, day], ...(fields.mark === '/' ? [[day, month]] : [])].filter(
    ([month = 0, day = 0]) => month >= 1 && month <= 12 && day >= 1 && day <= 31,
  );
  const from = new Date((written - LOOK_BACK) * DAY_MS).getUTCFullYear();
  const days = readings.map(([month = 0, day = 0]) =>
    dayOf(year || from + Number(dayOf(from, month, day) < written - LOOK_BACK), month, day),
  );
  return days.length > 0 ? Math.max(...days) : undefined;
}

/** `written` is the day on which the text was written, in days since 1970. */
export function namedDays(text: string, language: Language, written: number): NamedDay[] {
  const { months, ahead, dates, relative } = calendarOf(language);
  const found: NamedDay[] = [];
  const add = (
    { 0: { length }, index: start = 0 }: RegExpMatchArray,
    day: number,
    form: NamedDay['form'],
  ): void => {
    const end = start + length;
    if (!found.some((other) => other.start < end && start < other.end)) found.push({ start, end, day, form });
  };
  for (const date of /\d/.test(text) ? dates : [])
    for (const match of text.matchAll(date)) {
      const fields = match.groups ?? {};
      const day = fields.month === 'may' ? undefined : resolve(fields, months, written);
      if (day) add(match, day, fields.year ? 'full' : 'yearless');
    }
  for (const match of text.search(relative) < 0 ? [] : text.matchAll(relative)) {
    const days = match.groups?.soon ? 2 * SPANS.week : ahead.get(match[0].toLowerCase().replace('’', "'"));
    add(match, written + (days ?? 0), 'relative');
  }
  return found;
}
