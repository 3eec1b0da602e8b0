import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Chromium keeps strings in UTF-16 too. */
export function filesHolding(folder: string, word: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) =>
      (['utf8', 'utf16le'] as const).some((encoding) => readFileSync(path).includes(word, 0, encoding)),
    );
}
