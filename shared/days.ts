/** `YYYY-MM-DD`, in Hermes's timezone. Days sort as strings. */
export type Day = string;

/** UTC `YYYY-MM-DD HH:MM:SS`, as the store keeps it. */
export type Timestamp = string;

const DAY_MS = 86_400_000;

/** Days since 1970-01-01. */
export const dayNumber = (day: Day): number => Date.parse(`${day}T00:00:00Z`) / DAY_MS;

export const dayFromNumber = (days: number): Day => new Date(days * DAY_MS).toISOString().slice(0, 10);

export const addDays = (day: Day, days: number): Day => dayFromNumber(dayNumber(day) + days);

export function isDay(text: string): boolean {
  if (!/^\d{4}-\d{2}-\d{2}$/.test(text) || text.startsWith('0000')) return false;
  const days = dayNumber(text);
  return Number.isFinite(days) && dayFromNumber(days) === text;
}

export const toTimestamp = (moment: Date): Timestamp => moment.toISOString().slice(0, 19).replace('T', ' ');

/** An invalid date if another writer left something else in the column. */
export function parseTimestamp(timestamp: Timestamp): Date {
  const iso = timestamp.replace(' ', 'T');
  return new Date(/T.*(Z|[+-]\d{2}:?\d{2})$/.test(iso) || !iso.includes('T') ? iso : `${iso}Z`);
}

const formats = new Map<string, Intl.DateTimeFormat>();

export function localDay(moment: Date, timezone: string): Day {
  if (timezone === 'UTC') return moment.toISOString().slice(0, 10);
  let format = formats.get(timezone);
  if (!format) {
    const fields = { year: 'numeric', month: '2-digit', day: '2-digit' } as const;
    format = new Intl.DateTimeFormat('en-US', { timeZone: timezone, ...fields });
    formats.set(timezone, format);
  }
  const [month, day, year] = format.format(moment).split('/');
  return `${year?.padStart(4, '0')}-${month}-${day}`;
}
