// Real LanceDB tables for tests, written by one long-lived Python, as importing the library is slow.

import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { lancedbVenv } from '../../../testing/needs.ts';
import { scratchFolder } from '../../../testing/scratch.ts';

export const LANCEDB_CONFIG = 'memory:\n  provider: lancedb\n';

export type NewRow = { id: string; content: string } & Record<string, unknown>;

interface Calls {
  create: [NewRow[], null];
  add: [NewRow[], null];
  /** By a filter, and with nothing more, as the provider's own forget does. */
  delete: [string, null];
  /** Prunes versions that are older than so many days. */
  optimize: [number, null];
  tag: [string, null];
  /** The ids that the full-text index finds. */
  search: [string, string[]];
  /** By id, the rows of every version. */
  everything: [null, Record<string, NewRow>];
}

export interface Provider {
  call<Name extends keyof Calls>(home: string, name: Name, value: Calls[Name][0]): Promise<Calls[Name][1]>;
  stop(): void;
}

export function startProvider(): Provider {
  const child = spawn(join(lancedbVenv, 'bin', 'python'), ['-B', join(import.meta.dirname, 'provider.py')], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async call(home, call, value) {
      child.stdin.write(`${JSON.stringify({ home, call, value })}\n`);
      return JSON.parse((await lines.next()).value);
    },
    stop: () => child.stdin.end(),
  };
}

/** For PALIMPSEST_HERMES: a launcher that names this environment's Python, as pip's does. */
export function launcherOn(venv = lancedbVenv): string {
  const path = join(scratchFolder(), 'hermes');
  writeFileSync(path, `#!${join(venv, 'bin', 'python3')}\n`, { mode: 0o755 });
  return path;
}
