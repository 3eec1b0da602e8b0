import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Failure } from '../../../shared/failure.ts';
import { splitTag } from '../../../shared/notes.ts';
import { trim } from '../../../shared/unicode.ts';
import { canonicalPath } from '../../hermes/files.ts';
import { writeAtomically } from '../../platform/atomic-write.ts';
import type { TextEncoding } from '../../platform/decode.ts';
import { decode, encode } from '../../platform/decode.ts';
import { withLock } from '../../platform/file-lock.ts';
import { makeFolder } from '../../platform/owner.ts';
import { currentJournal } from '../facts/journal.ts';
import { joinEntries, parseEntries, withUnixNewlines } from './format.ts';
import { withoutEdit } from './take-back.ts';

const MAX_BYTES = 1024 * 1024;
const LEFTOVER_AGE_MS = 60_000;

export interface NoteFileContent {
  entries: string[];
  encoding: TextEncoding;
  /** False when Hermes would take the file for damaged, and refuse to replace or remove entries. */
  canonical: boolean;
  modifiedAt: number;
}

export const hermesReads = (encoding: TextEncoding): boolean => encoding.startsWith('utf-8');

function explain(error: unknown, path: string, verb: 'read' | 'written'): unknown {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (!syscall) return error;
  if (code === 'ENOSPC' || code === 'EDQUOT') {
    return new Failure('disk_full', `The disk is full, so ${path} was left as it was.`);
  }
  const cause = code === 'ELOOP' ? 'it or its lock file is a bad symlink' : code;
  const message = `${path} cannot be ${verb} (${cause}). Check the file and its folder's permissions.`;
  return new Failure(verb === 'read' ? 'unreadable' : 'read_only', message);
}

/** A missing file is empty. One that cannot be read is a failure, lest it be written over. */
export function readNoteFile(path: string): NoteFileContent {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return { entries: [], encoding: 'utf-8', canonical: true, modifiedAt: 0 };
    if (!stats.isFile()) throw new Failure('unreadable', `${path} is not a file.`);
    if (stats.size > MAX_BYTES) {
      throw new Failure('too_long', `${path} is over the limit of 1 MB for notes. Shorten it in an editor.`);
    }
    const { text, encoding } = decode(readFileSync(path));
    const entries = parseEntries(text);
    const canonical = trim(withUnixNewlines(text)) === joinEntries(entries);
    return { entries, encoding, canonical, modifiedAt: Math.floor(stats.mtimeMs) };
  } catch (error) {
    throw explain(error, path, 'read');
  }
}

/** A process killed in the middle of a write leaves a copy of the notes, which no forget would reach. */
function removeLeftovers(folder: string): void {
  for (const name of readdirSync(folder).filter((name) => /^\.palimpsest-[0-9a-f]+\.tmp$/.test(name))) {
    const stats = statSync(join(folder, name), { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > LEFTOVER_AGE_MS) rmSync(join(folder, name), { force: true });
  }
}

function noteForUndo(path: string, before: string[], written: string[]): void {
  const after = parseEntries(joinEntries(written));
  const takenBack = ({ entries, canonical }: NoteFileContent): { entries: string[] } => {
    if (!canonical) throw new Failure('stale', `${basename(path)} has been edited by hand since.`);
    return { entries: withoutEdit(basename(path), before, after, entries) };
  };
  const kept = new Set(after.map((entry) => splitTag(entry).text));
  currentJournal()?.oldTexts.push(
    ...before.map((entry) => splitTag(entry).text).filter((text) => !kept.has(text)),
  );
  currentJournal()?.reversals.push({
    check: () => void takenBack(readNoteFile(path)),
    restore: () => rewriteNoteFile(path, takenBack),
  });
}

/**
 * Takes Hermes's lock, reads the file afresh and writes what `change` returns, in the file's own encoding
 * unless it names another. Null leaves the file untouched. A backup shares the lock of its original.
 */
export async function rewriteNoteFile(
  path: string,
  change: (content: NoteFileContent) => { entries: string[]; encoding?: TextEncoding } | null,
): Promise<void> {
  try {
    makeFolder(dirname(path));
    await withLock(path.replace(/(?<=\.md)\.bak(\.\d+)*$/, ''), () => {
      const content = readNoteFile(path);
      const changed = change(content);
      if (!changed) return;
      // A symlink is kept even if its file is yet to be made, as Hermes keeps it.
      const target = canonicalPath(path);
      writeAtomically(target, encode(joinEntries(changed.entries), changed.encoding ?? content.encoding));
      noteForUndo(path, content.entries, changed.entries);
      removeLeftovers(dirname(target));
    });
  } catch (error) {
    throw explain(error, path, 'written');
  }
}
