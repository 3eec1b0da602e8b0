import { DOUBTS, formatOf } from './formats.ts';
import { matchingEntries } from './found-entries.ts';
import { isNotesFile } from './kinds.ts';
import { sizeLimit } from './limits.ts';
import type { FileToScan } from './list-files.ts';
import { Archive } from './read-archive.ts';
import { fileChunks, searchBytes, searchText } from './read-bytes.ts';
import { readDatabase } from './read-database.ts';
import { attempt, type PlaceReading, type Search } from './reading.ts';

/** Reads one file in the way that its first bytes call for. It throws what it cannot read. */
export async function readPlace(
  { path, via, bytes, kind }: FileToScan,
  search: Search,
): Promise<PlaceReading> {
  const { matcher, limits, onRead } = search;
  const [head = Buffer.alloc(0)] = fileChunks(path);
  const format = formatOf(via, head);
  const limit = format === 'database' || format === 'zip' ? limits.databaseBytes : limits.fileBytes;
  if (bytes > limit) return { why: `It is over the limit of ${sizeLimit(limit)}.` };
  if (format === 'database') return readDatabase(path, head, search);
  if (format === 'gzip') return new Archive(search).readGzip(via, fileChunks(path, onRead));
  if (format === 'zip') return new Archive(search).readZip(path);

  const outcome = await (format === 'plain' ? searchText : searchBytes)(fileChunks(path, onRead), matcher);
  if (format === 'damaged' || (bytes === 0 && (kind === 'store' || kind === 'transcripts'))) {
    // Its log may be all that is left of a database.
    const log = outcome.found
      ? outcome
      : await attempt(() => searchBytes(fileChunks(`${path}-wal`), matcher));
    return { found: log.found, why: DOUBTS.damaged };
  }
  if (!isNotesFile(via)) return { why: DOUBTS[format], ...outcome };
  const entries = await attempt(() => ({ matches: matchingEntries(path, matcher) }));
  const { matches = [] } = entries;
  if (matches.length === 0) return outcome;
  return { found: 'held', matches: matches.slice(0, limits.listed), more: matches.length > limits.listed };
}
