// Names that the runtime's own locale data knows, in every language.
import type { Language } from '../../../../text/languages.ts';

const utc = (month: number, day: number): number => Date.UTC(2024, month, day);

function spellings(language: Language, options: Intl.DateTimeFormatOptions[], moments: number[]): string[][] {
  const formats = options.map(
    (fields) => new Intl.DateTimeFormat(language, { timeZone: 'UTC', calendar: 'gregory', ...fields }),
  );
  return moments.map((moment) =>
    formats
      .flatMap((format) => format.formatToParts(moment))
      .filter(({ type, value }) => (type === 'month' || type === 'weekday') && !/\d/.test(value))
      .map(({ value }) => value),
  );
}

/** Monday first. */
export function weekdayNames(language: Language): string[][] {
  const days = [1, 2, 3, 4, 5, 6, 7].map((day) => utc(0, day));
  const short = language === 'zh' ? [{ weekday: 'short' } as const] : [];
  return spellings(language, [{ weekday: 'long' }, ...short], days);
}

/** January first, alone and as a date has it. */
export function monthNames(language: Language): string[][] {
  const months = Array.from({ length: 12 }, (_, month) => utc(month, 1));
  const short = language === 'en' ? [{ month: 'short' } as const] : [];
  return spellings(language, [{ month: 'long' }, { month: 'long', day: 'numeric' }, ...short], months);
}

const SECONDS = {
  second: 1,
  minute: 60,
  hour: 3_600,
  day: 86_400,
  week: 604_800,
  month: 2_629_800,
  year: 31_557_600,
};

/** Each word for a length of time, with its length in seconds. */
export function durationNames(language: Language): [word: string, seconds: number][] {
  return Object.entries(SECONDS).flatMap(([unit, seconds]) => {
    const format = new Intl.NumberFormat(language, { style: 'unit', unit, unitDisplay: 'long' });
    return [1, 2, 5]
      .flatMap((count) => format.formatToParts(count))
      .filter(({ type }) => type === 'unit')
      .map(({ value }): [string, number] => [value, seconds]);
  });
}

const COUNTRIES = `AR AT AU BD BE BR CA CH CL CN CO CZ DE DK EG ES FI FR GB GR HU ID IE IL IN IR IT JP KE KR MA MX
  MY NG NL NO NZ PE PH PK PL PT RO RU SA SE TH TR TW UA US VN ZA`;
const TONGUES = 'ar bn cs da de el en es fi fr he hi id it ja ko nl no pl pt ru sv th tr uk vi zh';

function displayNames(language: Language, type: 'region' | 'language', codes: string): string[] {
  const names = new Intl.DisplayNames(language, { type });
  return codes.split(/\s+/).flatMap((code) => names.of(code) ?? []);
}

export const countryNames = (language: Language): string[] => displayNames(language, 'region', COUNTRIES);
export const languageNames = (language: Language): string[] => displayNames(language, 'language', TONGUES);
