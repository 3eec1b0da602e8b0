import { statSync } from 'node:fs';
import { freemem } from 'node:os';
import Sqlite from 'better-sqlite3';

const MEGABYTE = 2 ** 20;

/**
 * A rewrite fills twice the file's size in RAM: its copy, and the system's cache of the journal. Getting
 * hold of that RAM, from other caches or from a virtual machine's host, can take as long as the rewrite.
 * So it is fetched and let go just before, while the agent can still write.
 */
export function warmUpMemory(path: string): void {
  const megabytes = statSync(path).size / MEGABYTE;
  const scratch = new Sqlite(':memory:');
  try {
    const fill = scratch
      .exec('CREATE TABLE room (zeros)')
      .prepare(`INSERT INTO room VALUES (zeroblob(${MEGABYTE}))`);
    for (let left = Math.min(2 * megabytes, freemem() / MEGABYTE / 2); left > 0; left--) fill.run();
  } finally {
    scratch.close();
  }
}
