import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';

const DUMP = `for (const path of process.argv.slice(1)) if (fs.existsSync(path)) process.stdout.write(fs.readFileSync(path))`;

/** A database with its log and journal. Another process reads them, so that our own locks survive. */
export const bytesOf = (path: string): Buffer =>
  execFileSync(process.execPath, ['-e', DUMP, path, `${path}-wal`, `${path}-journal`], {
    maxBuffer: 2 ** 30,
  });

export const fingerprint = (path: string): string => createHash('sha256').update(bytesOf(path)).digest('hex');

/** Which of `words` are in the bytes, in any case. */
export function wordsIn(path: string, ...words: string[]): string[] {
  const text = bytesOf(path).toString('utf8').toLowerCase();
  return words.filter((word) => text.includes(word.toLowerCase()));
}
