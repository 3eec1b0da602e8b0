import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import Database from 'better-sqlite3';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { saveNote } from '../../electron/sources/notes/edits.ts';
import { evict } from '../../electron/sources/notes/evict.ts';
import { MIRRORING, TestHome } from '../../electron/sources/notes/testing/home.ts';
import { startCommand } from '../../electron/testing/command.ts';
import { FUZZ_SCALE } from '../../electron/testing/fuzz-scale.ts';
import { lacks, onPath } from '../../electron/testing/needs.ts';

const PATIENTLY = { timeout: 60_000, interval: 2 };

const randomDelays = (most: number): number[] =>
  fc.sample(fc.nat(most), { seed: 7, unbiased: true, numRuns: 4 * FUZZ_SCALE });

async function killWhen(child: ChildProcess, reached: () => boolean, delay = 0): Promise<void> {
  const closed = once(child, 'close');
  try {
    await vi.waitUntil(reached, PATIENTLY);
    await setTimeout(delay);
  } finally {
    child.kill('SIGKILL');
    await closed;
  }
}

describe.skipIf(lacks(onPath('flock'), 'flock(1) is not installed'))(
  'killed between the two steps of a move',
  () => {
    it('down: the note is in both places, and the next tidy finishes', async () => {
      const t = new TestHome(['Core', '[scope:ephemeral] Lift is out']);
      t.memory();
      const holder = spawn('flock', [`${t.path()}.lock`, 'sh', '-c', 'echo held; cat']);
      await once(holder.stdout, 'data');
      await killWhen(startCommand(['--home', t.home, 'tidy']), () => t.facts().length > 0);
      holder.stdin.end();
      expect(t.entries()).toHaveLength(2);
      await evict(t.context);
      expect([t.entries(), t.facts()]).toEqual([['Core'], [[1, 'Lift is out', 'scope:ephemeral']]]);
    });

    it('up: the note is in both places, and the copy in the store runs out', async () => {
      const t = new TestHome();
      await saveNote(t.context, { text: 'Lift is out', tier: 'ephemeral' });
      const writer = new Database(t.storePath).exec('BEGIN IMMEDIATE');
      await killWhen(
        startCommand(['--home', t.home, 'notes', 'move', 'Lift is out', 'core']),
        () => t.entries().length > 0,
      );
      writer.close();
      expect(t.facts()).toHaveLength(1);
      t.now += 8 * 86_400_000;
      await evict(t.context);
      expect([t.entries(), t.facts()]).toEqual([['[scope:core] Lift is out'], []]);
    });
  },
);

it('loses no note when tidy is killed at random points', { timeout: 0 }, async () => {
  const texts = Array.from({ length: 30 }, (_, index) => `Passing note ${index}`);
  for (const delay of randomDelays(60)) {
    const t = new TestHome(['Core', ...texts.map((text) => `[scope:ephemeral] ${text}`)]);
    t.memory();
    await killWhen(startCommand(['--home', t.home, 'tidy']), () => t.facts().length > 0, delay);
    expect(new Set(t.notes().map(({ text }) => text))).toEqual(new Set(['Core', ...texts]));
    expect(t.sql('PRAGMA integrity_check')).toEqual([['ok']]);
    await evict(t.context);
    expect([t.entries(), t.facts().map(([, text]) => text)]).toEqual([['Core'], texts]);
    await t.app.close();
  }
});

it('loses no note when killed at random points in moves up and down', { timeout: 0 }, async () => {
  const texts = ['Alder', 'Birch', 'Cedar'];
  const round = ['ephemeral', 'core', 'session'].flatMap((scope) =>
    texts.map((text) => `${JSON.stringify({ tool: 'notes', args: { action: 'move', text, scope } })}\n`),
  );
  for (const delay of randomDelays(300)) {
    const t = new TestHome([], MIRRORING);
    for (const text of texts) await saveNote(t.context, { text });
    const child = startCommand(['--home', t.home, 'call']);
    let output = '';
    child.stdout.on('data', (chunk) => (output += chunk));
    child.stdin.on('error', () => {}).write(round.join('').repeat(50));
    await killWhen(child, () => output !== '', delay);
    expect(output).not.toContain('"error"');
    expect(new Set(t.notes().map(({ text }) => text))).toEqual(new Set(texts));
    expect(t.sql('PRAGMA integrity_check')).toEqual([['ok']]);
    await t.app.close();
  }
});
