import { type Day, dayFromNumber, dayNumber, isDay } from '../../../../shared/days.ts';
import type { Activity } from '../../../../shared/listing.ts';

/** Day numbers, both included. */
export interface DayRange {
  first: number;
  last: number;
}

const SHORTEST = 14;

/** From the first activity to today. A few far older starts, such as a birthday, do not squash the rest. */
export function sliderRange(activity: Activity, today: Day): DayRange {
  const last = dayNumber(today);
  const days = activity.filter(({ day }) => isDay(day));
  let earlyShare = days.reduce((sum, { count }) => sum + count, 0) * 0.1;
  const bulkBegins = days.find(({ count }) => {
    earlyShare -= count;
    return earlyShare < 0;
  });
  const bulkSpan = Math.max(90, last - dayNumber(bulkBegins?.day ?? today));
  const earliest = days.find(({ day }) => last - dayNumber(day) <= 1.5 * bulkSpan)?.day ?? today;
  return { first: Math.min(dayNumber(earliest) - 1, last - SHORTEST), last };
}

/** Heights from 0 to 1 for at most `limit` bars. The square root keeps quiet days visible beside an import. */
export function barHeights(activity: Activity, { first, last }: DayRange, limit: number): number[] {
  const days = last - first + 1;
  const bars = Math.ceil(days / Math.ceil(days / limit));
  const counts = new Array<number>(bars).fill(0);
  for (const { day, count } of activity) {
    const bar = Math.floor(((dayNumber(day) - first) / days) * bars);
    if (bar >= 0 && bar < bars) counts[bar] = (counts[bar] ?? 0) + count;
  }
  const tallest = Math.max(1, ...counts);
  return counts.map((count) => Math.sqrt(count / tallest));
}

/** First days of months, thinned to at most `limit`. */
export function monthTicks({ first, last }: DayRange, limit: number): Day[] {
  const monthOf = (day: Day): number => Number(day.slice(0, 4)) * 12 + Number(day.slice(5, 7)) - 1;
  const [from, to] = [monthOf(dayFromNumber(first)) + 1, monthOf(dayFromNumber(last))];
  const needed = (to - from + 1) / limit;
  const every = [1, 2, 3, 6].find((months) => months >= needed) ?? 12 * Math.ceil(needed / 12);
  const ticks: Day[] = [];
  for (let month = Math.ceil(from / every) * every; month <= to; month += every) {
    ticks.push(
      `${String(Math.floor(month / 12)).padStart(4, '0')}-${String((month % 12) + 1).padStart(2, '0')}-01`,
    );
  }
  return ticks;
}
