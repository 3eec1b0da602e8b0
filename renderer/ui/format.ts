import { type Day, isDay, parseTimestamp, type Timestamp } from '../../shared/days.ts';

export const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

/** "10 Sep 2026". Given `today`, the present year is left out. Anything that is no day comes back as it is. */
export function formatDay(day: Day, today?: Day): string {
  if (!isDay(day)) return day;
  const short = `${Number(day.slice(8))} ${MONTHS[Number(day.slice(5, 7)) - 1]}`;
  return today?.slice(0, 4) === day.slice(0, 4) ? short : `${short} ${day.slice(0, 4)}`;
}

type Moment = Timestamp | Date | number;

const toDate = (moment: Moment): Date =>
  typeof moment === 'string' ? parseTimestamp(moment) : new Date(moment);

/** "10 Sep 2026, 14:05", in `timezone` or else this machine's. A number is in milliseconds. */
export function formatMoment(moment: Moment, timezone?: string): string {
  const date = toDate(moment);
  if (Number.isNaN(date.getTime())) return 'an unknown time';
  // Swedish writes dates as ISO 8601.
  const [day = '', time = ''] = date.toLocaleString('sv', { timeZone: timezone }).split(' ');
  return `${formatDay(day)}, ${time.slice(0, 5)}`;
}

const UNITS = [
  ['year', 365 * 86_400_000],
  ['month', 30 * 86_400_000],
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

/** "3 hours", in the largest unit that fits. */
export function formatDuration(milliseconds: number): string {
  const unit = UNITS.find(([, size]) => milliseconds >= size);
  return unit ? plural(Math.floor(milliseconds / unit[1]), unit[0]) : 'under a minute';
}

export function formatAgo(moment: Moment): string {
  const elapsed = Date.now() - toDate(moment).getTime();
  if (Number.isNaN(elapsed)) return 'at an unknown time';
  return elapsed < 60_000 ? 'just now' : `${formatDuration(elapsed)} ago`;
}

const counts = new Intl.NumberFormat('en');

export const formatCount = (count: number): string => counts.format(count);

/** "1 fact", "1,200 facts". */
export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

export function formatBytes(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${Number((bytes / 1000 ** power).toFixed(1))} ${['bytes', 'kB', 'MB', 'GB'][power]}`;
}

export const fileName = (path: string): string => path.split(/[\\/]/).pop() ?? path;
