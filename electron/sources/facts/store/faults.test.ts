import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FUZZ_SCALE } from '../../../testing/fuzz-scale.ts';
import { add, change, readHistory, readRecords, Store, scrub, scrubPending } from './index.ts';
import { fingerprint, wordsIn } from './testing/bytes.ts';
import { Driver } from './testing/driver.ts';
import { expectSound } from './testing/invariants.ts';
import { addFacts, outside, scratchStore, scratchStoreFile } from './testing/stores.ts';

const WRITER = join(import.meta.dirname, 'testing', 'writer.ts');

/** Resolves once the writer has made its first write. */
async function startWriter(...args: string[]): Promise<{ stop(how: 'kill' | 'ask'): Promise<string[]> }> {
  const child = spawn(process.execPath, [WRITER, ...args], { stdio: ['pipe', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  let output = '';
  child.stdout.on('data', (chunk) => {
    output += chunk;
  });
  await Promise.race([once(child.stdout, 'data'), closed]);
  return {
    async stop(how) {
      if (how === 'kill') child.kill('SIGKILL');
      else child.stdin.end();
      await closed;
      return output.trim().split('\n');
    },
  };
}

/** Whatever the writer reported as done must be so, and the file sound. */
async function expectAcknowledged(path: string, lines: string[]): Promise<void> {
  const store = Store.open(path);
  const facts = new Map<number, { word: string; step: string }>();
  for (const [step = '', id, word] of lines.map((line) => line.split(' '))) {
    if (step !== 'failed') facts.set(Number(id), { step, word: word ?? facts.get(Number(id))?.word ?? '' });
  }
  expect(facts.size).toBeGreaterThan(0);
  const wordsOf = (wanted: (factId: number, step: string) => boolean): string[] =>
    [...facts].flatMap(([factId, { step, word }]) => (wanted(factId, step) ? [`${word}a`, `${word}b`] : []));
  expect(wordsIn(path, ...wordsOf((_, step) => step === 'scrubbed'))).toEqual([]);
  for (const [factId, { step }] of facts) {
    const possible = { added: [1, 2], changed: [2], forgetting: [2, 0] }[step] ?? [0];
    expect(possible).toContain(readHistory(store, factId)?.versions.length);
  }
  // A scrub that was cut short is still owed.
  if (scrubPending(store)) expect(await scrub(store)).toBe('done');
  expect(wordsIn(path, ...wordsOf((factId) => readHistory(store, factId)?.state === 'forgotten'))).toEqual(
    [],
  );
  expectSound(store);
  store.close();
}

describe.each(['wal', 'delete'] as const)('in %s mode', (journal) => {
  it('loses nothing acknowledged when killed at random points', {
    timeout: 120_000 * FUZZ_SCALE,
  }, async () => {
    const path = scratchStoreFile({ journal });
    for (const [round, delay] of fc
      .sample(fc.noBias(fc.nat(200)), { seed: 7, numRuns: 4 * FUZZ_SCALE })
      .entries()) {
      const writer = await startWriter('revise', path, `quill${round}`);
      await sleep(delay);
      const lines = await writer.stop('kill');
      expect(lines.filter((line) => line.startsWith('failed'))).toEqual([]);
      await expectAcknowledged(path, lines);
    }
  });

  it.skipIf(process.platform === 'win32')('stops with the cause when the file may grow no more', async () => {
    const path = scratchStoreFile({ journal });
    const blocks = Math.ceil(statSync(path).size / 512) + 100;
    const { stdout } = spawnSync(
      'sh',
      ['-c', `ulimit -f ${blocks} && exec "$@"`, 'sh', process.execPath, WRITER, 'revise', path, 'quill'],
      { encoding: 'utf8', timeout: 100_000 },
    );
    const lines = stdout.trim().split('\n');
    expect(lines.at(-1)).toBe('failed disk_full');
    await expectAcknowledged(path, lines);
  });

  it('undoes a write that fills the disk, and works again when there is room', async () => {
    const d = new Driver({ journal });
    await addFacts(d.store, 'tea');
    d.store.db.pragma('max_page_count = 1');
    const texts = Array.from({ length: 20 }, (_, n) => `Nora Vance has ${n}`);
    await expect(
      d.store.write((tx) => texts.map((content) => tx.attempt(() => add(tx, { content })))),
    ).rejects.toMatchObject({ code: 'disk_full' });
    expect(d.count('facts')).toBe(1);
    d.store.db.pragma('max_page_count = 100000');
    expect(await addFacts(d.store, ...texts)).toHaveLength(20);
    expectSound(d.store);
  });

  it('is opened, read, written and closed 50 times beside a writer, and no row is lost', async () => {
    const path = scratchStoreFile({ journal });
    const writer = await startWriter('rows', path, 'row');
    const ours: string[] = [];
    try {
      for (let round = 0; round < 50; round++) {
        const store = Store.open(path);
        readRecords(store);
        if (round % 5 === 0) {
          const [factId = 0] = await addFacts(store, `first ${round}`);
          await store.write((tx) => change(tx, { factId, content: `second ${round}` }));
          ours.push(`second ${round}`);
        }
        if (round % 25 === 0) await scrub(store);
        store.close();
      }
    } finally {
      ours.push(...(await writer.stop('ask')));
    }
    outside(path, (db) => {
      expect(db.prepare('SELECT content FROM facts').pluck().all().sort()).toEqual(ours.sort());
      expect(db.pragma('integrity_check', { simple: true })).toBe('ok');
    });
  });

  it('reads while it waits for a lock, gives up as busy, and applies a retry once', async () => {
    const d = new Driver({ journal, lockWaitMs: 150 });
    await addFacts(d.store, 'tea');
    const holder = new Sqlite(d.store.path).exec('BEGIN IMMEDIATE');
    const waiting = addFacts(d.store, 'coffee');
    await sleep(1);
    expect(readRecords(d.store)).toHaveLength(1);
    await expect(waiting).rejects.toMatchObject({ code: 'busy' });
    await expect(d.store.write(() => 0, AbortSignal.abort())).rejects.toMatchObject({ name: 'AbortError' });
    const retry = addFacts(d.store, 'coffee');
    await sleep(1);
    holder.close();
    expect([await retry, d.count('fact_versions')]).toEqual([[2], 2]);
  });

  it("sees another program's commits and checkpoints for what they are", async () => {
    const d = new Driver({ journal });
    for (const checkpoint of ['PASSIVE', 'TRUNCATE', 'RESTART']) {
      const before = d.store.dataVersion();
      d.raw(`INSERT INTO facts (content) VALUES ('${checkpoint}')`);
      expect(d.store.dataVersion()).not.toBe(before);
      await sleep(10);
      d.raw(`PRAGMA wal_checkpoint(${checkpoint})`);
      expect(d.store.detached()).toBe(false);
    }
  });

  it.each([
    ['moved', renameSync],
    ['copied', copyFileSync],
  ])('never mixes its pages into a file %s into its place', async (_, replace) => {
    const d = new Driver({ journal });
    await addFacts(d.store, 'tea');
    const other = scratchStore({ journal });
    for (const text of ['milk', 'juice']) await addFacts(other, text);
    other.close();
    const expected = fingerprint(other.path);
    replace(other.path, d.store.path);
    if (journal === 'delete' && replace === copyFileSync) {
      // In this mode SQLite notices by itself.
      expect(readRecords(d.store)).toHaveLength(2);
    } else {
      expect(d.store.detached()).toBe(true);
      await expect(addFacts(d.store, 'coffee')).rejects.toMatchObject({
        code: 'missing',
        message: expect.stringContaining('replaced'),
      });
    }
    d.store.close();
    expect(fingerprint(d.store.path)).toBe(expected);
    expectSound(new Driver({}, d.store.path).store);
  });

  it('neither writes to a removed file nor makes a new one', async () => {
    const d = new Driver({ journal });
    rmSync(d.store.path);
    await expect(addFacts(d.store, 'tea')).rejects.toMatchObject({ code: 'missing' });
    expect(() => readRecords(d.store)).toThrow(/removed/);
    expect(existsSync(d.store.path)).toBe(false);
  });
});

it('says that restarting the bundled provider frees its lock', async () => {
  const d = new Driver({ generation: 'bundled', lockWaitMs: 10 });
  const holder = new Sqlite(d.store.path).exec('BEGIN IMMEDIATE');
  await expect(addFacts(d.store, 'tea')).rejects.toThrow(/restarting the agent/);
  holder.close();
});
