import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readSync } from 'node:fs';
import { decode } from '../../platform/decode.ts';
import { UNKNOWN_FORMAT } from './formats.ts';
import { holdsUnmarked } from './markup.ts';
import type { Matcher, Stream } from './matcher.ts';
import type { PlaceReading } from './reading.ts';

const CHUNK_BYTES = 256 * 1024;

export type Chunks = Iterable<Buffer> | AsyncIterable<Buffer>;

/** Only for the trace's own process: closing a database's file drops every SQLite lock that a process has on it. */
export function* fileChunks(path: string, onRead: (bytes: number) => void = () => {}): Generator<Buffer> {
  const descriptor = openSync(path, 'r');
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      onRead(length);
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

export function* slices(bytes: Buffer, size = CHUNK_BYTES): Generator<Buffer> {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

/** An empty chunk marks the end. */
type Decode = (chunk: Buffer) => string;

function utf16(encoding: string): Decode {
  const decoder = new TextDecoder(encoding);
  return (chunk) => decoder.decode(chunk, { stream: true });
}

/** In bytes read as Latin-1: characters of UTF-8, or a byte in which Windows-1252 differs. */
const NOT_LATIN_1 =
  /(?:[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}){1,1000}|[\x80-\x9f]/g;

/** UTF-8, in which another program may have added lines in Windows-1252. */
function utf8({ shortest, filter }: Matcher): Decode {
  // Most of a store is vectors. Dropping the scraps between their invalid bytes spares searching them.
  const scraps = new RegExp(`\ufffd(?:[^\ufffd]{0,${shortest - 1}}\ufffd){1,1000}`, 'g');
  let rest = Buffer.alloc(0);
  return (chunk) => {
    const all = Buffer.concat([rest, filter.sift(chunk)]);
    // The last character may be cut short, so it waits for the next chunk.
    const waiting = [1, 2, 3].find((back) => chunk.length > 0 && (all.at(-back) ?? 0) >= 0xc0) ?? 0;
    const bytes = all.subarray(0, all.length - waiting);
    rest = all.subarray(bytes.length);
    if (isUtf8(bytes)) return bytes.toString();
    if (bytes.includes(0)) return bytes.toString().replace(scraps, '\ufffd');
    return bytes.toString('latin1').replace(NOT_LATIN_1, (run) => decode(Buffer.from(run, 'latin1')).text);
  };
}

function decoders(head: Buffer, matcher: Matcher): Decode[] {
  if (head[0] === 0xff && head[1] === 0xfe) return [utf16('utf-16le'), utf8(matcher)];
  if (head[0] === 0xfe && head[1] === 0xff) return [utf16('utf-16be'), utf8(matcher)];
  return [utf8(matcher)];
}

function exactly(needles: Buffer[]): (chunk: Buffer) => boolean {
  if (needles.length === 0) return () => false;
  const longest = Math.max(...needles.map(({ length }) => length));
  let window = Buffer.alloc(0);
  return (chunk) => {
    window = Buffer.concat([window.subarray(-longest), chunk]);
    return needles.some((needle) => window.includes(needle));
  };
}

/** Reads bytes as UTF-8, UTF-16 or Windows-1252, up to the first match. */
export async function searchBytes(chunks: Chunks, matcher: Matcher): Promise<PlaceReading> {
  let readers: { read: Decode; search: Stream }[] | undefined;
  const holdsExactly = exactly(matcher.exact);
  for await (const chunk of chunks) {
    readers ??= decoders(chunk, matcher).map((read) => ({ read, search: matcher.stream() }));
    if (holdsExactly(chunk) || readers.some(({ read, search }) => search(read(chunk))))
      return { found: 'held' };
  }
  return readers?.some(({ read, search }) => search(read(Buffer.alloc(0)), true)) ? { found: 'held' } : {};
}

/** Control characters that no text, log or terminal uses. Zeros pad files, and ASCII in UTF-16. */
const BINARY = /[^\0\t-\r -\u{10ffff}]/gu;
const TERMINAL = ['\x07', '\b', '\x1b'];
/** ISO 2022 goes over to Japanese, Chinese or Korean with these, and is all ASCII to look at. */
const SHIFTS = ['\x1b$B', '\x1b$@', '\x1b$(', '\x1b$)'];
/** A text with marks in it may lie across two chunks. */
const OVERLAP = 16 * 1024;

/** As `searchBytes`, for a file that should be text: its marks are read too, and if it is no text it is not clean. */
export async function searchText(chunks: Chunks, matcher: Matcher): Promise<PlaceReading> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let [isText, isMarked, tail] = [true, false, ''];
  async function* watched(): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) {
      const mark = chunk.toString('hex', 0, 2);
      decoder ??= new TextDecoder(mark === 'fffe' ? 'utf-16le' : mark === 'feff' ? 'utf-16be' : 'utf-8', {
        fatal: true,
      });
      try {
        const text = isText ? decoder.decode(chunk, { stream: true }) : chunk.toString();
        isText &&=
          (text.match(BINARY) ?? []).every((control) => TERMINAL.includes(control)) &&
          !SHIFTS.some((shift) => text.includes(shift));
        isMarked = holdsUnmarked(tail + text, matcher);
        tail = text.slice(-OVERLAP);
      } catch {
        isText = false;
      }
      if (isMarked) return;
      yield chunk;
    }
  }
  const { found } = await searchBytes(watched(), matcher);
  if (found || isMarked) return { found: 'held' };
  return isText ? {} : { why: UNKNOWN_FORMAT };
}
