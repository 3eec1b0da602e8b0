import { addDays, type Day, isDay, localDay } from '../../../../shared/days.ts';
import { Failure } from '../../../../shared/failure.ts';
import type { DateOrder } from '../../../../shared/transfer.ts';

export interface Calendar {
  today: Day;
  timezone: string;
  dateOrder?: DateOrder | undefined;
}

const LONGEST_DATE = 64;
const TIME =
  /[T, ]\s*(?:at )?(\d{1,2}):(\d\d)(?::\d\d(?:[.,]\d+)?)?\s*([ap]m)?\s*(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})(?:[-/.年년] ?(\d{1,2})[-/.月월] ?(\d{1,2})[.日일]?|(\d\d)(\d\d))$/;
const YEAR_LAST = /^(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)\.?$/;
/** Spreadsheets count days from here. Numbers below 10,000 are more likely years. */
const SERIAL_ZERO = '1899-12-30';
const SERIAL = /^(\d{5})(?:[.,]\d+)?$/;
const MONTH_LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'pl', 'ru'];

let monthNames: Map<string, number> | undefined;

function monthNamed(word: string): number | undefined {
  if (!monthNames) {
    monthNames = new Map([['sept', 9]]);
    for (const language of MONTH_LANGUAGES) {
      for (const month of ['long', 'short'] as const) {
        const format = new Intl.DateTimeFormat(language, { day: 'numeric', month, timeZone: 'UTC' });
        for (let number = 1; number <= 12; number++) {
          const name = format.formatToParts(Date.UTC(2001, number - 1)).find(({ type }) => type === 'month');
          monthNames.set(name?.value.toLowerCase().replace('.', '') ?? '', number);
        }
      }
    }
  }
  return monthNames.get(word);
}

function toDay(year = '', month: string | number = '', day = '', today = ''): Day | undefined {
  const spell = (whole: string): Day => `${whole}-${String(month).padStart(2, '0')}-${day.padStart(2, '0')}`;
  const century = year.length > 2 ? '' : `20${year}` > today.slice(0, 4) ? '19' : '20';
  return [spell(century + year)].find(isDay);
}

function withMonthName(date: string, today: Day): Day | undefined {
  const words = date.toLowerCase().match(/\p{L}+/gu) ?? [];
  // The last, since a weekday before it may look like a month.
  const month = words.map(monthNamed).filter(Boolean).at(-1);
  const [first = '', second = '', ...more] = date.match(/\d+/g) ?? [];
  if (!month || more.length > 0) return undefined;
  return first.length === 4 ? toDay(first, month, second) : toDay(second, month, first, today);
}

/** A moment with an offset falls on the day that it has in the store's timezone. */
function atTime(day: Day, time: RegExpExecArray | null, timezone: string): Day | undefined {
  const [, hours = '', minutes, half, zone] = time ?? [];
  if (!zone) return day;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hours);
  const offset = /\d/.test(zone) ? `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : '00'}` : 'Z';
  const moment = new Date(`${day}T${String(hour).padStart(2, '0')}:${minutes}${offset}`);
  return Number.isNaN(moment.getTime()) ? undefined : localDay(moment, timezone);
}

/** Undefined if it is no date. */
function readDay(written: string, order: DateOrder, { today, timezone }: Calendar): Day | undefined {
  if (written.length > LONGEST_DATE) return undefined;
  const time = TIME.exec(written);
  const date = written.slice(0, time?.index).replace(/[, ]+$/, '');
  const [yearFirst, yearLast, serial] = [YEAR_FIRST, YEAR_LAST, SERIAL].map((form) => form.exec(date));
  let day: Day | undefined;
  if (yearFirst) day = toDay(yearFirst[1], yearFirst[2] ?? yearFirst[4], yearFirst[3] ?? yearFirst[5]);
  else if (serial) day = addDays(SERIAL_ZERO, Number(serial[1]));
  else if (!yearLast) day = withMonthName(date, today);
  else {
    const [, first, separator, second, year = ''] = yearLast;
    // 25-03-01 could as well start with its year.
    if (separator === '-' && year.length === 2) return undefined;
    day = order === 'day-first' ? toDay(year, second, first, today) : toDay(year, first, second, today);
  }
  return day && atTime(day, time, timezone);
}

interface Cell {
  place: string;
  date: string;
}

/**
 * Reads a column of dates. Whether day or month comes first is settled once for the column, by the
 * dates that can be read only one way. If nothing settles it, it is asked, not guessed.
 */
export function readDays(cells: Cell[], calendar: Calendar): (Day | undefined)[] {
  const read = (order: DateOrder): (Day | undefined)[] =>
    cells.map(({ date }) => (date ? readDay(date, order, calendar) : undefined));
  if (calendar.dateOrder) return read(calendar.dateOrder);
  const [dayFirst, monthFirst] = [read('day-first'), read('month-first')];
  const onlyDayFirst = cells.find((_, at) => dayFirst[at] && !monthFirst[at]);
  const onlyMonthFirst = cells.find((_, at) => monthFirst[at] && !dayFirst[at]);
  const ask = (message: string): Failure => new Failure('ambiguous', message, { dateOrder: true });
  if (onlyDayFirst && onlyMonthFirst) {
    throw ask(
      `The dates are ambiguous. ${onlyDayFirst.place} (${onlyDayFirst.date}) has the day first. ${onlyMonthFirst.place} (${onlyMonthFirst.date}) has the month first.`,
    );
  }
  if (onlyMonthFirst) return monthFirst;
  // Nobody writes the month first with dots.
  const open = cells.find(({ date }, at) => dayFirst[at] !== monthFirst[at] && !/^\d+\./.test(date));
  if (onlyDayFirst || !open) return dayFirst;
  const at = cells.indexOf(open);
  throw ask(
    `${open.place}: the date ${open.date} is ambiguous. It could be ${dayFirst[at]} or ${monthFirst[at]}.`,
  );
}
