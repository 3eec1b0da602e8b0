import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import type { EntryQuery } from '../../../shared/contract/memory.ts';
import { excerptOf } from '../../../shared/listing.ts';
import type { EntryVectors } from '../../index/meaning/entry-vectors.ts';
import { modelFilesIn } from '../../index/meaning/model-files.ts';
import { ModelProcess } from '../../index/meaning/model-process.ts';
import { cosine, type Models } from '../../index/meaning/models.ts';
import { add, change } from '../../sources/facts/store/index.ts';
import { runJson } from '../../testing/command.ts';
import { notesText, scratchHome, skillText } from '../../testing/hermes.ts';
import { lacksModels, testModels } from '../../testing/needs.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { Engine } from '../engine.ts';
import type { Memory } from '../memory.ts';
import { memoryOfFile } from '../testing/memories.ts';
import { addedByMeaning, searchEntries } from './by-meaning.ts';
import { Everywhere } from './everywhere.ts';

const FACTS = [
  'Takes sertraline 50 mg every morning',
  'Мама живёт в Казани',
  'The dog is called Rex',
  'The wifi password is Tulip47x',
  'Picks up medication at the corner shop',
  `${'The quarterly report goes to accounting, and then to the board. '.repeat(12)}Plays the cello in an orchestra.`,
];

const processIds = (): number[] =>
  execFileSync('ps', ['-o', 'pid=,args=', '--ppid', String(process.pid)], { encoding: 'utf8' })
    .split('\n')
    .flatMap((line) => (line.includes('models.cjs') ? Number.parseInt(line, 10) : []));

const ended = (pid: number | undefined): Promise<unknown> =>
  vi.waitUntil(() => !processIds().includes(pid ?? 0), 20_000);

describe.skipIf(lacksModels() || process.platform !== 'linux')('with models', () => {
  let engine: Engine;
  let memory: Memory;
  let models: Models;

  beforeAll(async () => {
    vi.stubEnv('PALIMPSEST_MODELS', testModels);
    const home = scratchHome({
      'memories/USER.md': notesText('Never eats meat or fish'),
      'skills/chores/SKILL.md': skillText(
        'chores',
        'Weekly jobs.',
        'Pay the bills.\n\nWater the roses and tulips.',
      ),
    });
    engine = new Engine({ home });
    await engine
      .facts(engine.selectedStore(), true)
      .write((tx) => FACTS.map((content) => add(tx, { content })));
    memory = engine.memory({ profile: 'default' });
    models = engine.models as Models;
  });
  afterAll(() => engine.close());

  const found = async (search: string, query: EntryQuery = {}): Promise<string[]> =>
    (await searchEntries(memory, { search, ...query })).rows.map((row) => excerptOf(row).text.trim());

  it('finds by meaning across languages and kinds, and in the end of a long entry', async () => {
    expect((await found('Which city is mother in?'))[0]).toBe(FACTS[1]);
    expect((await found('vegetarisch'))[0]).toBe('Never eats meat or fish');
    expect((await found('Blumen im Garten'))[0]).toBe('Water the roses and tulips.');
    expect((await found('Musikinstrument'))[0]).toBe(FACTS[5]);
  });

  it('marks what lacks the words, pages it, and keeps to the filters', async () => {
    const { rows, total } = await searchEntries(memory, { search: 'medication' });
    expect(rows.slice(0, 2)).toMatchObject([{ factId: 5 }, { factId: 1, byMeaning: true }]);
    expect([rows[0]?.byMeaning, total]).toEqual([undefined, rows.length]);
    const second = await searchEntries(memory, { search: 'medication' }, { offset: 1, limit: 1 });
    expect(second.rows).toEqual([rows[1]]);
    expect((await addedByMeaning(memory, { search: 'medication' })).rows).toEqual(rows.slice(1));
    expect(await found('medication', { kinds: ['skill'] })).toEqual([]);
    expect(await found('medication', { minTrust: 0.9 })).toEqual([]);
    expect(await found('#3')).toEqual([FACTS[2]]);
  });

  it('finds a text in quarantine by its own words only', async () => {
    expect(await found('WLAN Kennwort')).not.toContain(FACTS[3]);
    expect(await found('wifi')).toContain(FACTS[3]);
  });

  it('searches everywhere', async () => {
    const everywhere = new Everywhere(engine);
    const search = () => everywhere.search('antidepressant drug', true, true);
    await vi.waitUntil(async () => (await search()).embedded?.done === FACTS.length + 2, 60_000);
    expect((await search()).hits[0]).toMatchObject({ ref: 'fact:1', profiles: ['default'] });
  });

  it('answers a query ahead of background work, and the same in any company', async () => {
    const order: string[] = [];
    const background = models
      .embed(Array(16).fill(FACTS[5]), { background: true })
      .then(() => order.push('background'));
    const [alone] = await models.embed(['A dog']).finally(() => order.push('query'));
    const [, beside] = await models.embed([FACTS[5] ?? '', 'A dog', '']);
    await background;
    expect(order).toEqual(['query', 'background']);
    expect(beside).toEqual(alone);
    expect(cosine(alone as Float32Array, beside as Float32Array)).toBeCloseTo(1);
  });

  it('embeds the newest first, and above 2,000 entries reranks word matches meanwhile', async () => {
    const asked: string[] = [];
    const large = memoryOfFile(
      join(scratchFolder(), 'large.db'),
      { create: true },
      {
        embed(texts, work) {
          asked.push(...texts);
          return models.embed(texts, work);
        },
        rerank: (...args) => models.rerank(...args),
        forget: () => {},
      },
    );
    await large.facts.write((tx) => {
      add(tx, { content: FACTS[0] ?? '' });
      for (let at = 1; at <= 2_100; at++) add(tx, { content: `Locker ${at} holds medication` });
    });
    const { rows, total } = await searchEntries(large, { search: 'medication' }, { limit: 20 });
    large.dropVectors();
    await large.facts.close();
    expect([total, rows.filter(({ meaning }) => meaning).length]).toEqual([2_100, 16]);
    expect(asked[0]).toBe('Locker 2100 holds medication');
  });

  it('follows a change, and answers after a crash', async () => {
    await memory.facts.write((tx) => change(tx, { factId: 3, content: 'Drives a blue Volvo' }));
    for (const pid of processIds()) process.kill(pid, 'SIGKILL');
    expect((await found('Auto'))[0]).toBe('Drives a blue Volvo');
    expect(await found('Hund')).not.toContain(FACTS[2]);
  });

  it('wipes the vector of what is forgotten, and ends the process that read it', async () => {
    const vectors = (await memory.meaning?.settled()) as EntryVectors;
    const [vector, [pid]] = [vectors.partsOf(1)?.[0]?.vector, processIds()];
    // By another process, as when the agent forgets.
    await runJson(['--db', memory.path, 'forget', '1', '--yes']);
    await memory.sync();
    expect([vectors.partsOf(1), new Set(vector)]).toEqual([undefined, new Set([0])]);
    expect(pid).toBeDefined();
    await ended(pid);
  });

  it('replaces a process that hangs', async () => {
    const hasty = new ModelProcess(modelFilesIn(testModels), { silentMs: 10_000 });
    const [before, answer] = [processIds(), hasty.rerank('dog', ['A puppy'])];
    const hung = processIds().filter((pid) => !before.includes(pid));
    for (const pid of hung) process.kill(pid, 'SIGSTOP');
    expect([await answer, hung.length]).toEqual([[expect.any(Number)], 1]);
    hasty.close();
    await ended(hung[0]);
  });

  it('ends its process when idle', async () => {
    const brief = new ModelProcess(modelFilesIn(testModels), { idleMs: 50 });
    const [before, answer] = [processIds(), brief.rerank('dog', ['A puppy'])];
    const pid = processIds().find((one) => !before.includes(one));
    expect([await answer, pid]).toEqual([[expect.any(Number)], expect.any(Number)]);
    await ended(pid);
  });
});
