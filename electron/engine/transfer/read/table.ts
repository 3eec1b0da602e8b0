import { CsvError, type Options, parse } from 'csv-parse/sync';
import { Failure } from '../../../../shared/failure.ts';
import { assertCount, bareName, categoryNamed, placeOf } from './candidate.ts';

export type Column = 'content' | 'category' | 'tags' | 'validFrom';

export interface TableRow {
  place: string;
  cells: string[];
}

export interface Layout {
  delimiter: string;
  /** Undefined for a column that is not ours. */
  columns: (Column | undefined)[];
  /** The header's cells, if there is one. */
  headings?: string[];
  /** The index of the first line of facts. */
  start: number;
}

const COLUMN_NAMES: [Column, RegExp][] = [
  ['content', /^(content|fact|text)$/],
  ['category', /^category$/],
  ['tags', /^tags?$/],
  ['validFrom', /^(validfrom|since)$/],
];
const DELIMITERS = [',', ';', '\t', '|'];
/** With one column, a comma is part of the fact. The text holds no NUL. */
const NO_DELIMITER = '\0';
const LINES_ABOVE_HEADER = 100;
const LONGEST_HEADER = 10_000;

export function columnNamed(name: string): Column | undefined {
  const bare = bareName(name);
  return COLUMN_NAMES.find(([, names]) => names.test(bare))?.[0];
}

function cellsOf(line: string, delimiter: string): string[] {
  if (line.length > LONGEST_HEADER) return [];
  try {
    return parse(line, { delimiter, relax_quotes: true, ltrim: true })[0] ?? [];
  } catch {
    return [];
  }
}

/** The line near the top that names the most of our columns, under the delimiter that shows them. */
export function findHeader(lines: string[]): Layout | undefined {
  let best: { score: number; layout: Layout } | undefined;
  for (const [at, line] of lines.slice(0, LINES_ABOVE_HEADER).entries()) {
    for (const delimiter of DELIMITERS) {
      const cells = cellsOf(line, delimiter);
      const columns = cells.map(columnNamed);
      if (!columns.includes('content')) continue;
      const names = cells.map(bareName);
      const proper = names.indexOf('content');
      // Beside a `content` column, one called `text` is something else.
      for (const [index, name] of names.entries()) {
        if (proper >= 0 && columns[index] === 'content' && name !== 'content') columns[index] = undefined;
      }
      const score = columns.filter(Boolean).length + (proper >= 0 ? 0.5 : 0) + (cells.length > 1 ? 0.25 : 0);
      const layout = {
        delimiter: cells.length > 1 ? delimiter : NO_DELIMITER,
        columns,
        headings: cells,
        start: at + 1,
      };
      if (score > (best?.score ?? 0)) best = { score, layout };
    }
  }
  return best?.layout;
}

/** Without a header, a category in the second cell of the first row shows that the columns are in our order. */
export function assumeLayout(lines: string[]): Layout | undefined {
  const start = lines.findIndex((line) => line.trim() !== '');
  const delimiter = DELIMITERS.find((one) => categoryNamed(cellsOf(lines[start] ?? '', one)[1] ?? ''));
  return delimiter ? { delimiter, columns: COLUMN_NAMES.map(([column]) => column), start } : undefined;
}

function parseRows(lines: string[], { delimiter, start }: Layout, lenience: Options): TableRow[] {
  const rows: TableRow[] = [];
  let next = start;
  const unpaired = (): Failure =>
    new Failure(
      'invalid',
      `${placeOf(next)}: a quotation mark opens a cell and is not closed. Close or double it.`,
    );
  const take = (cells: string[], { lines: read }: { lines: number }): null => {
    // A cell that keeps its opening quote was never closed, and has swallowed the rows below it.
    if (lenience.relax_quotes && cells.some((cell) => cell.startsWith('"') && cell.includes('\n')))
      throw unpaired();
    if (cells.some((cell) => cell.trim() !== '')) rows.push({ place: placeOf(next), cells });
    assertCount(rows.length);
    next = start + read;
    return null;
  };
  try {
    const options = { delimiter, record_delimiter: '\n', relax_column_count: true, on_record: take };
    parse(lines.slice(start).join('\n'), { ...options, ...lenience });
  } catch (error) {
    // The library's message quotes the text.
    throw error instanceof CsvError ? unpaired() : error;
  }
  return rows;
}

/** Rows that are not empty. A file typed by hand may have quotation marks that are only text. */
export function readRows(lines: string[], layout: Layout): TableRow[] {
  try {
    return parseRows(lines, layout, { trim: true });
  } catch (error) {
    if (!(error instanceof Failure) || error.code !== 'invalid') throw error;
    return parseRows(lines, layout, { ltrim: true, relax_quotes: true });
  }
}
