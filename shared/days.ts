/** `YYYY-MM-DD`, in Hermes's timezone. Days sort as strings. */
export type Day = string;

/** UTC `YYYY-MM-DD HH:MM:SS`, as the store keeps it. */
export type Timestamp = string;

const DAY_MS = 86_400_000;

/** Reading a store turns the same few hundred days into numbers and back a million times. */
const dayNumbers = new Map<Day, number>();
const numberedDays = new Map<number, Day>();
const MOST_DAYS_KEPT = 10_000;

/** Days since 1970-01-01. */
export function dayNumber(day: Day): number {
  const known = dayNumbers.get(day);
  if (known !== undefined) return known;
  const days = Date.parse(`${day}T00:00:00Z`) / DAY_MS;
  if (dayNumbers.size < MOST_DAYS_KEPT && !Number.isNaN(days)) dayNumbers.set(day, days);
  return days;
}

export function dayFromNumber(days: number): Day {
  const day = numberedDays.get(days) ?? new Date(days * DAY_MS).toISOString().slice(0, 10);
  if (numberedDays.size < MOST_DAYS_KEPT) numberedDays.set(days, day);
  return day;
}

export const addDays = (day: Day, days: number): Day => dayFromNumber(dayNumber(day) + days);

export function isDay(text: string): boolean {
  if (!/^\d{4}-\d{2}-\d{2}$/.test(text) || text.startsWith('0000')) return false;
  const days = dayNumber(text);
  return Number.isFinite(days) && dayFromNumber(days) === text;
}

/** Before this, a day is a slip of the keys: a date field takes "26" for the year 0026. */
const EARLIEST_DAY: Day = '1900-01-01';

/** What is wrong with a day that a person or an agent gives, if anything. A day that is stored need only be `isDay`. */
export function dayFault(text: string, today?: Day): string | undefined {
  if (!isDay(text)) return 'The date must be a real day, written as YYYY-MM-DD.';
  if (text < EARLIEST_DAY)
    return `The date must not be before ${EARLIEST_DAY.slice(0, 4)}, and its year is ${text.slice(0, 4)}. Write all four digits of the year.`;
  if (today && text > today) return `The date must not be in the future: today is ${today}.`;
  return undefined;
}

export const toTimestamp = (moment: Date): Timestamp => moment.toISOString().slice(0, 19).replace('T', ' ');

const USUAL_TIMESTAMP = /^\d{4}-\d\d-\d\d (?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d$/;

/** An invalid date if another writer left something else in the column. */
export function parseTimestamp(timestamp: Timestamp): Date {
  if (USUAL_TIMESTAMP.test(timestamp)) {
    const pair = (at: number): number =>
      10 * (timestamp.charCodeAt(at) - 48) + timestamp.charCodeAt(at + 1) - 48;
    return new Date(
      dayNumber(timestamp.slice(0, 10)) * DAY_MS + 1_000 * (3_600 * pair(11) + 60 * pair(14) + pair(17)),
    );
  }
  const iso = timestamp.replace(' ', 'T');
  return new Date(/T.*(Z|[+-]\d{2}:?\d{2})$/.test(iso) || !iso.includes('T') ? iso : `${iso}Z`);
}

const formats = new Map<string, Intl.DateTimeFormat>();

export function localDay(moment: Date, timezone: string): Day {
  if (timezone === 'UTC') return dayFromNumber(Math.floor(moment.getTime() / DAY_MS));
  let format = formats.get(timezone);
  if (!format) {
    const fields = { year: 'numeric', month: '2-digit', day: '2-digit' } as const;
    format = new Intl.DateTimeFormat('en-US', { timeZone: timezone, ...fields });
    formats.set(timezone, format);
  }
  const [month, day, year] = format.format(moment).split('/');
  return `${year?.padStart(4, '0')}-${month}-${day}`;
}
