import { isRef, kindOfRef } from '../../../../shared/entries.ts';
import { Failure } from '../../../../shared/failure.ts';
import { trim } from '../../../../shared/unicode.ts';
import { unescapeFormula } from '../escapes.ts';
import { counted, documentsLeftOut } from '../wording.ts';
import { categoryNamed, type ImportedFact, type Listed, placeOf } from './candidate.ts';
import { type Calendar, readDays } from './dates.ts';
import {
  assumeLayout,
  type Column,
  columnNamed,
  findHeader,
  type Layout,
  readRows,
  type TableRow,
} from './table.ts';

/** What people and programs put in a cell that they mean to be empty. */
const NOTHING = /^(#?n\/a|na|nan|null|\\N|[-–—?])$/i;

function assertUnambiguous({ columns, start, delimiter }: Layout, rows: TableRow[]): void {
  if (columns.some((column, at) => column && columns.indexOf(column) < at))
    throw new Failure(
      'ambiguous',
      `${placeOf(start - 1)}: the header names a column twice. Remove or rename one.`,
    );
  const wide = rows.find(({ cells }) => cells.slice(columns.length).some((cell) => trim(cell) !== ''));
  if (!wide) return;
  const mark = delimiter === '\t' ? 'a tab' : `"${delimiter}"`;
  throw new Failure(
    'ambiguous',
    `${wide.place} has more cells than there are columns. If a fact holds ${mark}, put the fact in double quotes.`,
  );
}

const NAMED_AT_MOST = 8;
const DATE_HEADING = /date|day|when|time|created|datum|fecha|дата|日期|日付/i;

/** A report holds no fact's text, so only what reads as a heading is quoted. */
const nameOf = (heading: string, at: number): string =>
  /^\p{L}[\p{L}\p{M} _.-]{0,29}$/u.test(heading) ? `"${heading}"` : `column ${at + 1}`;

function columnsLeftOut({ columns, headings = [] }: Layout, rows: TableRow[]): string[] {
  const names = columns.flatMap((column, at) =>
    !column && rows.some(({ cells }) => cells[at]) ? [nameOf(trim(headings[at] ?? ''), at)] : [],
  );
  if (names.length === 0) return [];
  const listed = [...names.slice(0, NAMED_AT_MOST), ...(names.length > NAMED_AT_MOST ? ['…'] : [])].join(
    ', ',
  );
  // It may be the day of writing, and taking that for the day a fact became true would invent a past.
  const dated = !columns.includes('validFrom') && names.find((name) => DATE_HEADING.test(name));
  return [
    `Only content, category, tags and valid_from are read: ${counted(names.length, 'other column')} left out (${listed}).`,
    ...(dated ? [`If ${dated} says when each fact became true, head it valid_from.`] : []),
  ];
}

export function readCsv(lines: string[], calendar: Calendar): Listed {
  const layout = findHeader(lines) ?? assumeLayout(lines);
  if (!layout) {
    throw new Failure(
      'ambiguous',
      'No column is headed "content", so it is unclear where the facts are. Add a header row: content, then any of category, tags and valid_from.',
    );
  }
  const { columns } = layout;
  const isHeader = ({ cells }: TableRow): boolean =>
    columns.every((column, at) => !column || columnNamed(cells[at] ?? '') === column);
  // Our own export of everything has a ref in its last cell.
  const isDocument = ({ cells }: TableRow): boolean =>
    isRef(cells.at(-1) ?? '') && kindOfRef(cells.at(-1) ?? '') !== 'fact';
  const all = readRows(lines, layout).filter((row) => !isHeader(row));
  const rows = all.filter((row) => !isDocument(row));
  assertUnambiguous(layout, rows);

  const cell = ({ cells }: TableRow, column: Column): string => {
    const value = unescapeFormula(trim(cells[columns.indexOf(column)] ?? ''));
    return column !== 'content' && NOTHING.test(value) ? '' : value;
  };
  const dates = rows.map((row) => ({ place: row.place, date: cell(row, 'validFrom') }));
  const days = readDays(dates, calendar);
  const candidates = rows.map(
    (row, at): ImportedFact => ({
      place: row.place,
      content: cell(row, 'content'),
      category: categoryNamed(cell(row, 'category')) ?? cell(row, 'category'),
      tags: cell(row, 'tags'),
      validFrom: days[at],
      problem:
        dates[at]?.date && !days[at] ? 'Its date is not a real day. Write it as YYYY-MM-DD.' : undefined,
    }),
  );
  const notices = columnsLeftOut(layout, rows);
  return { format: 'csv', candidates, notices: [...notices, ...documentsLeftOut(all.length - rows.length)] };
}
