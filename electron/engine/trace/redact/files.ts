// Redacts logs, session files, skills and the like.

import { isUtf8 } from 'node:buffer';
import { closeSync, fsyncSync, openSync, readFileSync, rmSync, writeSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Span } from '../../../../shared/facts.ts';
import { Failure } from '../../../../shared/failure.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import type { Match, PlaceKind } from '../../../../shared/trace.ts';
import { writeAtomically } from '../../../platform/atomic-write.ts';
import { decode, encode } from '../../../platform/decode.ts';
import { formatOf, HEAD_BYTES } from '../formats.ts';
import { SKILL_CACHE } from '../kinds.ts';
import type { Finder, Occurrence } from './finder.ts';
import { isJson, Redactor } from './redactor.ts';
import { Tally } from './tally.ts';

const KINDS: PlaceKind[] = ['log', 'session', 'skill', 'pending', 'dream'];
/** It is held in RAM several times over. */
const MOST_BYTES = 32 * 1024 * 1024;
/** Brackets would break a skill's front matter. */
const MARK_IN_SKILLS = 'ERASED';
const TRIES = 3;
const MOST_MENDED_LINES = 20;

type Lines = NonNullable<Extract<Match<string>, { type: 'passages' }>['lines']>;

const LINE = /([^\r\n]+)(\r?\n)?/g;

export function withMendedLines(text: string, lines: Lines): string {
  const typed = new Map(lines.map(({ before, mended }) => [before, mended]));
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  return text.replace(LINE, (whole, line: string, end = '') => {
    const mended = typed.get(line);
    if (mended === undefined) return whole;
    return mended.trim() === '' ? '' : mended.trimEnd().replace(/\r?\n/g, lineEnd) + end;
  });
}

/** A skill's lines with an exact match, as they would read. None if a match runs over a line's end. */
function linesOf(text: string, finder: Finder): Lines | undefined {
  const redactor = new Redactor(finder, ({ exact }) => exact, MARK_IN_SKILLS);
  const spans = redactor.spans(text);
  if (spans.some(({ start, end }) => text.slice(start, end).includes('\n'))) return undefined;
  const lines = [...new Set(text.split(/\r?\n/))]
    .map((before) => ({ before, after: redactor.text(before) }))
    .filter(({ before, after }) => before !== after);
  const fit = lines.length <= MOST_MENDED_LINES && lines.every(({ after }) => after.length <= LIMITS.query);
  return fit && lines.length > 0 ? lines : undefined;
}

export const isRedactable = (kind: PlaceKind, bytes: number): boolean =>
  KINDS.includes(kind) && bytes <= MOST_BYTES;

/** A log's matches, in bytes. Where it is not all UTF-8, each line is read as what it is. */
function spansInLog(bytes: Buffer, redactor: Redactor): Span[] {
  const lines = (): Buffer[] =>
    bytes
      .toString('latin1')
      .split(/(?<=\n)/)
      .map((line) => Buffer.from(line, 'latin1'));
  const spans: Span[] = [];
  let base = 0;
  for (const piece of isUtf8(bytes) ? [bytes] : lines()) {
    const encoding = isUtf8(piece) ? 'utf8' : 'latin1';
    const text = piece.toString(encoding);
    let [read, offset] = [0, base];
    const advance = (to: number): number => {
      offset += Buffer.byteLength(text.slice(read, to), encoding);
      read = to;
      return offset;
    };
    for (const { start, end } of redactor.spans(text))
      spans.push({ start: advance(start), end: advance(end) });
    base += piece.length;
  }
  return spans;
}

/** Undefined if the bytes are not a text that we can write back as it was. */
function redacted(path: string, bytes: Buffer, redactor: Redactor, mended: Lines = []): Buffer | undefined {
  const { text: read, encoding } = decode(bytes);
  if (read.includes('\0') || !encode(read, encoding).equals(bytes)) return undefined;
  const text = mended.length > 0 ? withMendedLines(read, mended) : read;
  if (!path.endsWith('.jsonl'))
    return encode(isJson(text) ? redactor.json(text) : redactor.text(text), encoding);
  const lines = text.split('\n').map((line) => redactor.json(line));
  return encode(lines.join('\n'), encoding);
}

export function matchesInFile(path: string, kind: PlaceKind, finder: Finder): Match<string>[] {
  const tally = new Tally(finder);
  const bytes = readFileSync(path);
  if (formatOf(path, bytes.subarray(0, HEAD_BYTES)) !== 'plain') return [];
  if (kind === 'log') spansInLog(bytes, tally.redactor);
  else redacted(path, bytes, tally.redactor);
  const lines = kind === 'skill' && /\.(md|txt)$/i.test(path) && linesOf(decode(bytes).text, finder);
  return tally
    .list()
    .map((passages) => ({ type: 'passages', ...passages, ...(passages.exact && lines && { lines }) }));
}

/** Hermes keeps its logs open and appends to them, so each match is written over where it lies. */
function overwrite(path: string, redactor: Redactor): void {
  const descriptor = openSync(path, 'r+');
  try {
    const bytes = readFileSync(descriptor);
    for (const { start, end } of spansInLog(bytes, redactor)) {
      const filler = bytes.subarray(start, end).map((byte) => (byte === 0x0a ? byte : 0x23));
      writeSync(descriptor, filler, 0, filler.length, start);
    }
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Hermes takes no lock on these. So the file is read again just before it is replaced whole. */
function replace(path: string, redactor: Redactor, mended?: Lines): void {
  for (let tries = 0; tries < TRIES; tries++) {
    const before = readFileSync(path);
    const after = redacted(path, before, redactor, mended);
    if (!after) break;
    if (after.equals(before)) return;
    if (!readFileSync(path).equals(before)) continue;
    writeAtomically(path, after);
    return;
  }
  throw new Failure('stale', 'It has changed since it was shown, so it was left.');
}

export function redactFile(
  { path, via, kind }: { path: string; via: string; kind: PlaceKind },
  finder: Finder,
  takes: (occurrence: Occurrence) => boolean,
  mended?: Lines,
): void {
  try {
    if (kind === 'log') overwrite(path, new Redactor(finder, takes));
    else if (kind !== 'skill') replace(path, new Redactor(finder, takes));
    else {
      if (basename(via) !== SKILL_CACHE) replace(path, new Redactor(finder, takes, MARK_IN_SKILLS), mended);
      // It holds every skill's description. Hermes makes it again.
      const home = /^(.*)[\\/](?:skills[\\/]|\.skills_prompt)/.exec(via)?.[1];
      if (home) rmSync(join(home, SKILL_CACHE), { force: true });
    }
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    // What is no longer there holds nothing. If it was rotated, the receipt finds it under its new name.
    if (code === 'ENOENT') return;
    if (!syscall || code === 'ENOSPC') throw error;
    throw new Failure('read_only', `It cannot be written (${code}). Check its permissions.`);
  }
}
