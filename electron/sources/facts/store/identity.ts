import type { Stats } from 'node:fs';
import { statOf, walBytes } from './file.ts';

/** Tells whether a path still leads to the file that a connection has open. */
export class Identity {
  readonly #path: string;
  readonly #opened: Stats | undefined;
  /** SQLite's `data_version`; undefined while it cannot be read, or outside WAL mode. */
  readonly #walVersion: () => number | undefined;
  #seen: { version: number | undefined; modified: number | undefined } | undefined;
  #overwritten = false;
  /** The connection reads a copy, which is out of date once anyone writes the file. */
  readonly #isCopy: boolean;

  constructor(path: string, walVersion: () => number | undefined, isCopy = false) {
    this.#isCopy = isCopy;
    this.#path = path;
    this.#opened = statOf(path);
    this.#walVersion = walVersion;
  }

  /** Takes the file as it is now for a known state. Call it after changing the file. */
  accept(): void {
    this.#seen = { version: this.#walVersion(), modified: statOf(this.#path)?.mtimeMs };
  }

  lost(): 'removed' | 'replaced' | undefined {
    const stats = statOf(this.#path);
    if (!stats) return 'removed';
    if (stats.ino !== this.#opened?.ino || stats.dev !== this.#opened.dev) return 'replaced';
    if (this.#isCopy && (stats.mtimeMs !== this.#opened.mtimeMs || walBytes(this.#path) > 0))
      return 'replaced';
    if (!this.#overwritten && stats.mtimeMs !== this.#seen?.modified) {
      // In WAL mode SQLite misses a copy made over the file, and would mix cached pages into it. A
      // checkpoint also changes the file, but either leaves the log in place or moves data_version.
      const known = this.#seen?.version;
      this.#overwritten = known !== undefined && walBytes(this.#path) === 0 && this.#walVersion() === known;
      this.accept();
    }
    return this.#overwritten ? 'replaced' : undefined;
  }
}
