import { Failure } from '../../../../shared/failure.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import { decode } from '../../../platform/decode.ts';
import type { Work } from '../../../platform/jobs.ts';
import { runTask } from '../../../platform/run-task.ts';
import type { Archive } from '../../../sources/facts/archive/format.ts';
import { withUnixNewlines } from '../../../sources/notes/format.ts';
import { assertSize, type InputFile, opensObject } from '../files.ts';
import { documentsLeftOut } from '../wording.ts';
import { readArchive } from './archive.ts';
import type { Listed } from './candidate.ts';
import { readCsv } from './csv.ts';
import type { Calendar } from './dates.ts';
import { ITEM, readMarkdown } from './markdown.ts';
import { isDivider, readLines, readNoteList } from './notes.ts';
import { isPluginPage, readPluginPage } from './plugin-page.ts';
import { findHeader } from './table.ts';

/** No language of Windows-1252 has such a run, and every other legacy encoding looks like one in it. */
const GARBLED = /[\xa1-\xff]{5}/;
/** Those of .xlsx and .ods, which are zip files, and of .xls. */
const WORKBOOK_STARTS = ['504b0304', 'd0cf11e0'];

/** A file that was copied from a chat may be one code block from end to end. */
function unfenced(text: string): string {
  const opening = /^\s*```\w*(?=\s*[\r\n])/.exec(text.slice(0, 100))?.[0] ?? '';
  const closing = text.trimEnd().length - 3;
  return opening && text.indexOf('```', opening.length) === closing
    ? text.slice(opening.length, closing)
    : text;
}

function textOf({ name, bytes }: InputFile): { text: string; notices: string[] } {
  const { text: decoded, encoding } = decode(bytes);
  const text = unfenced(decoded);
  if (WORKBOOK_STARTS.includes(bytes.toString('hex', 0, 4)))
    throw new Failure(
      'foreign',
      `${name} is a workbook or a zip file. Save the facts as CSV, and import that.`,
    );
  if (text.includes('\0')) throw new Failure('foreign', `${name} is not a text file, or it is damaged.`);
  if (text.trim() === '') throw new Failure('invalid', `${name} is empty.`);
  if (encoding !== 'windows-1252') return { text, notices: [] };
  if (GARBLED.test(text))
    throw new Failure(
      'ambiguous',
      `The encoding of ${name} is unclear: it is neither UTF-8 nor Windows-1252. Save it as UTF-8.`,
    );
  return { text, notices: ['The file is not UTF-8, so it was read as Windows-1252.'] };
}

function linesOf(text: string): string[] {
  // Files that were joined keep their byte order marks.
  const lines = withUnixNewlines(text)
    .replace(/^\ufeff/gm, '')
    .split('\n', LIMITS.importLines + 2);
  if (lines.at(-1) === '') lines.pop();
  if (lines.length <= LIMITS.importLines) return lines;
  const limit = LIMITS.importLines.toLocaleString('en');
  throw new Failure('too_long', `The file has too many lines: the limit is ${limit}. Split it.`);
}

function parseJson(name: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The engine's message quotes the text.
    const position = /at position (\d+)/.exec(String(error))?.[1];
    const line = position ? ` at line ${text.slice(0, Number(position)).split('\n').length}` : '';
    throw new Failure('damaged', `${name} is not valid JSON${line}. It may have been cut short or edited.`);
  }
}

/** The name decides where it can, and otherwise what is in the file. */
function readList(name: string, lines: string[], calendar: Calendar): Listed {
  if (/\.(csv|tsv|tab)$/i.test(name)) return readCsv(lines, calendar);
  if (lines.some(isDivider)) return readNoteList(lines);
  if (isPluginPage(lines)) return readPluginPage(lines);
  const isNotes = /^(memory|user)\.md/i.test(name);
  if (/\.(md|markdown)$/i.test(name) && !isNotes) return readMarkdown(lines);
  const isList = lines.some((line) => ITEM.test(line) || line.startsWith('<!--'));
  const header = isNotes ? undefined : findHeader(lines);
  if (header && (header.columns.length > 1 || (header.start === 1 && !isList)))
    return readCsv(lines, calendar);
  if (isList) return readMarkdown(lines);
  if (isNotes || /\.txt$/i.test(name)) return readLines(lines);
  throw new Failure(
    'ambiguous',
    `The format of ${name} is unclear: it has no "content" header, no list and no § between entries. For one fact a line, name it .txt.`,
  );
}

/** A larger table or list is parsed in a process of its own, where it holds nothing up and can be cancelled. */
const IN_PROCESS_BYTES = 256 * 1024;

/** Left in a list that was saved from a terminal, where one before a bullet would hide the item. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: the escape character opens the code
const COLOUR_CODE = /\x1b\[[\d;]{0,20}m/g;

export type Parsed = Listed | { json: unknown; notices: string[] };

export function parseFile(file: InputFile, calendar: Calendar): Parsed {
  const { text, notices } = textOf(file);
  let listed: Listed;
  if (/^\s*(\{\s*"|\[\s*[{"])/.test(text) || /\.json$/i.test(file.name)) {
    const json = parseJson(file.name, text);
    // The answer of the plugin's tool, saved whole.
    const page = (json as { markdown?: unknown } | null)?.markdown;
    if (typeof page !== 'string') return { json, notices };
    listed = readPluginPage(linesOf(page));
  } else {
    listed = readList(file.name, linesOf(text.replace(COLOUR_CODE, '')), calendar);
  }
  if (/^user\.md/i.test(file.name))
    for (const candidate of listed.candidates) candidate.category ??= 'user_pref';
  return { ...listed, notices: [...notices, ...listed.notices] };
}

/** Reads the whole file, or fails with the cause. */
export async function readFile(
  file: InputFile,
  calendar: Calendar,
  work: Work = {},
): Promise<Listed | { format: 'archive'; archive: Archive; notices: string[] }> {
  assertSize(file.name, file.bytes, file.bytes.length);
  work.progress?.({ label: 'Reading the file', done: 0 });
  // Handing an archive back from another process would take as long as parsing it.
  const isQuick = file.bytes.length <= IN_PROCESS_BYTES || opensObject(file.bytes);
  const parsed = isQuick
    ? parseFile(file, calendar)
    : await runTask<Parsed>('parse-import', { file, calendar }, work);
  if (!('json' in parsed)) return parsed;
  const archive = await readArchive(parsed.json, work);
  const { entries } = parsed.json as { entries?: unknown };
  const documents = Array.isArray(entries) ? entries.filter((entry) => entry?.kind !== 'fact').length : 0;
  return { format: 'archive', archive, notices: [...parsed.notices, ...documentsLeftOut(documents)] };
}
