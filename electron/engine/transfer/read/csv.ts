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
  const unused = columns.filter((column, at) => !column && rows.some(({ cells }) => cells[at])).length;
  const notices =
    unused > 0
      ? [`Only content, category, tags and valid_from are read: ${counted(unused, 'other column')} left out.`]
      : [];
  return { format: 'csv', candidates, notices: [...notices, ...documentsLeftOut(all.length - rows.length)] };
}
