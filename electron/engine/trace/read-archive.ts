import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { Failure } from '../../../shared/failure.ts';
import { DOUBTS, formatOf, HEAD_BYTES } from './formats.ts';
import { isMedia } from './kinds.ts';
import { sizeLimit } from './limits.ts';
import { type Chunks, searchBytes, searchText, slices } from './read-bytes.ts';
import { readPackedDatabase } from './read-database.ts';
import { firstFind, type PlaceReading, type Search } from './reading.ts';

/** Below this a member may be packed as tightly as it likes. */
const SMALL_BYTES = 32 * 1024 * 1024;

const pastLimit = (what: string): Failure => new Failure('too_long', `Some of it was not read: ${what}.`);

/** Reads one archive and those inside it, in RAM and under the limits. Nothing is unpacked to disk. */
export class Archive {
  readonly #search: Search;
  /** For members, whose bytes are not the file's and so are no measure of progress. */
  readonly #quietly: Search;
  #unpacked = 0;
  #members = 0;

  constructor(search: Search) {
    this.#search = search;
    this.#quietly = { ...search, onRead: () => {} };
  }

  async readZip(source: string | Buffer, depth = 1): Promise<PlaceReading> {
    // Names are never used as paths, so even one such as "../x" is only read.
    const options = { decodeStrings: false };
    const zip = await (typeof source === 'string'
      ? yauzl.openPromise(source, options)
      : yauzl.fromBufferPromise(source, options));
    const { archiveMembers } = this.#search.limits;
    this.#members += zip.entryCount;
    if (this.#members > archiveMembers) {
      zip.close();
      throw pastLimit(`it has over ${archiveMembers.toLocaleString('en')} members`);
    }
    return firstFind(zip.eachEntry(), (entry) => this.#readMember(zip, entry, depth));
  }

  readGzip(name: string, chunks: Chunks, depth = 1): Promise<PlaceReading> {
    // A failure reaches the reader through the last stream.
    const unpacked = pipeline(Readable.from(chunks), createGunzip({ chunkSize: 256 * 1024 }), () => {});
    return this.#read(name.replace(/\.t?gz$/i, ''), unpacked, depth);
  }

  async #readMember(zip: ZipFile, entry: Entry, depth: number): Promise<PlaceReading> {
    const { limits, matcher, onRead } = this.#search;
    const name = entry.fileNameRaw.toString();
    const { compressedSize, uncompressedSize } = entry;
    if (depth === 1) onRead(compressedSize);
    if (matcher.test(name)) return { found: 'held' };
    if (uncompressedSize === 0 || isMedia(name)) return {};
    if (!entry.canDecodeFileData()) return { why: DOUBTS.sealed };
    if (uncompressedSize > Math.max(SMALL_BYTES, compressedSize * limits.packingRatio)) {
      throw pastLimit(`a member unpacks to over ${limits.packingRatio} times its size`);
    }
    this.#assertRoom(uncompressedSize);
    return this.#read(name, await zip.openReadStreamPromise(entry), depth);
  }

  async #read(name: string, stream: Readable, depth: number): Promise<PlaceReading> {
    const { limits, matcher } = this.#search;
    const rest = this.#counted(stream);
    try {
      const head = await take(rest, HEAD_BYTES);
      const format = formatOf(name, head);
      const whole = prepend(head, rest);
      if (format === 'plain') return await searchText(whole, matcher);
      if (DOUBTS[format]) return { why: DOUBTS[format], ...(await searchBytes(whole, matcher)) };
      if (format !== 'database' && depth >= limits.archiveDepth) {
        throw pastLimit(`it has archives inside each other, over ${limits.archiveDepth} deep`);
      }
      if (format === 'gzip') return await this.readGzip(name, whole, depth + 1);
      const bytes = await take(prepend(head, rest), limits.inRamBytes + 1);
      if (bytes.length > limits.inRamBytes) {
        const why = pastLimit(`a database or zip inside it is over ${sizeLimit(limits.inRamBytes)}`).message;
        return { why, ...(await searchBytes(prepend(bytes, rest), matcher)) };
      }
      return await (format === 'zip'
        ? this.readZip(bytes, depth + 1)
        : readPackedDatabase(bytes, this.#quietly));
    } finally {
      stream.destroy();
    }
  }

  async *#counted(stream: Readable): AsyncGenerator<Buffer> {
    for await (const chunk of stream) {
      this.#assertRoom(chunk.length);
      this.#unpacked += chunk.length;
      yield chunk;
    }
  }

  #assertRoom(bytes: number): void {
    const { unpackedBytes } = this.#search.limits;
    if (this.#unpacked + bytes > unpackedBytes)
      throw pastLimit(`it unpacks to over ${sizeLimit(unpackedBytes)}`);
  }
}

/** At least `bytes` of them, unless they end first. The rest can still be read. */
async function take(chunks: AsyncIterator<Buffer>, bytes: number): Promise<Buffer> {
  const taken: Buffer[] = [];
  for (let length = 0; length < bytes; ) {
    const { done, value } = await chunks.next();
    if (done) break;
    taken.push(value);
    length += value.length;
  }
  return Buffer.concat(taken);
}

async function* prepend(head: Buffer, rest: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  yield* slices(head);
  yield* rest;
}
