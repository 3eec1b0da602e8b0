import { describe, expect, onTestFinished, test } from 'vitest';
import { modelFilesIn } from '../../index/meaning/model-files.ts';
import { ModelProcess } from '../../index/meaning/model-process.ts';
import { lacksModels, testModels } from '../../testing/needs.ts';
import { groupRelated, relatedPairs } from './related.ts';
import type { ReviewIndex } from './review-index.ts';
import { indexOf } from './testing/indexes.ts';
import { readLabelled, readMemories } from './testing/memories.ts';
import { inboxOf, score } from './testing/scores.ts';

const kindsFor = async (texts: string[]): Promise<string[]> =>
  (await inboxOf(texts.map((text) => ({ label: '', text })))).map(({ kind }) => kind);

const groupsOf = (reviewed: ReviewIndex): number[][] =>
  groupRelated(relatedPairs(reviewed.pairs))
    .map(({ slots }) => slots.map((slot) => reviewed.idAt(slot)).sort((a, b) => a - b))
    .sort();

test.each([
  [
    'related',
    'Priya is moving her savings into the green index fund',
    'Priya is moving her savings out of the green index fund',
  ],
  [
    'related',
    'Photo sync design (on the sync-rework branch): three queues, urgent (sent at once), normal (hourly), bulk (overnight). Retries back off to 1 hour. Plan in docs/sync.md. Still to do: throttling, progress bar, tests.',
    'Photo sync design: THREE QUEUES, MERGED to main. Urgent (at once) + Normal (hourly) + Bulk (overnight). Retries back off to 1 hour. Throttling is done. STILL TO DO: progress bar. Plan: docs/sync.md',
  ],
  [
    'related',
    'Mail is read through the account finn@old-firm.example with scripts/mail.py, which can search and fetch. Handy for receipts, parcel notices and bank alerts. Never delete anything.',
    'Mail is read through the account finn.berg@post.example with scripts/mail.py, which can search and fetch. Handy for receipts, parcel notices and bank alerts. Never delete anything.',
  ],
  [
    'related',
    'ЗАПРЕТ: эмодзи НИКОГДА. Олег терпеть не может эмодзи в ответах, только слова.',
    'ЗАПРЕТ: никогда не ставить эмодзи в ответах. Только слова. Исключений нет.',
  ],
  [
    'related',
    'Standard setup unless told otherwise: Svelte for the UI, Rust for the API, Postgres for storage, served by Caddy.',
    'Standard setup (change only on request): Svelte UI, Rust API on port 7000, Postgres storage, served through Caddy.',
  ],
  [
    'duplicate',
    'Backups run nightly at two and are kept for a month',
    '[scope:core] Backups run nightly at two and are kept for a month',
  ],
  ['conflict', '[scope:session] Standup is at 9:30', 'Standup is at 10:00'],
  ['conflict', '鍵を持っている社員は一人もいない', '社員が鍵を持っている'],
])('%s: %s', async (kind, ...texts) => expect(await kindsFor(texts)).toEqual([kind]));

test.each([
  ["Ilse can't have gluten.", 'Ilse baked a gluten-free lemon tart for the street party.'],
  ['Tomas has no children at present.', 'Tomas is looking for a child-friendly restaurant for his sister.'],
  [
    'Ravi has never been to Lisbon but hopes to see the old trams in spring.',
    'Ravi booked a train ticket to Lisbon and is looking forward to the trip.',
  ],
  ['About Wen: Landscape architect', 'About Wen: Timezone: Europe/Oslo (GMT+1)'],
  [
    'Releases are built on Mondays, and Rosalind Achterberg-Nakamura signs off on each of them.',
    'Rosalind Achterberg-Nakamura is on leave in March, and prefers calls after lunch.',
  ],
  ['About Greta: Night nurse', 'About Greta: Location: Tartu'],
  [
    'Host alder: Debian 12, 8 GB, backed up nightly, SSH on 2201',
    'Host birch: Debian 12, 16 GB, backed up nightly, SSH on 2202',
  ],
])('nothing is asked about %s', async (...texts) => expect(await kindsFor(texts)).toEqual([]));

test.each(['long-tuning', 'long-held-out'])('%s meets the targets with no model', async (name) => {
  const entries = readLabelled(name);
  const inbox = await inboxOf(entries);
  for (const [question, target] of [
    ['pairs', 0.75],
    ['passed', 0.7],
  ] as const) {
    const { found, planted, items, wrong } = score(question, entries, inbox);
    expect(found / planted).toBeGreaterThanOrEqual(target);
    expect(wrong.length / items).toBeLessThanOrEqual(0.25);
  }
});

test('notes that differ only past what is read of them are related, and no duplicates', async () => {
  const rules = 'The handbook covers parking, visitors, keys and lunch. '.repeat(20);
  const { reviewed } = await indexOf([`${rules}Dogs are welcome.`, `${rules}Dogs are banned.`]);
  expect([reviewed.pairs.links.size, groupsOf(reviewed)]).toEqual([0, [[0, 1]]]);
});

test('most restatements among a few notes are found, and nothing else', async () => {
  const scores = [];
  for (const entries of readMemories('notes-tuning'))
    scores.push(score('pairs', entries, await inboxOf(entries)));
  expect(scores.flatMap(({ wrong }) => wrong)).toEqual([]);
  expect(scores.reduce((sum, { found }) => sum + found, 0)).toBeGreaterThanOrEqual(8);
});

test('an edit in a larger memory is followed without a new pass, and gives what a new pass would', async () => {
  const texts = [...readLabelled('long-tuning'), ...readLabelled('developer')].map(({ text }) => text);
  const { reviewed, write } = await indexOf(texts);
  const [before, { passes }] = [groupsOf(reviewed), reviewed.pairs];
  const [first = 0, second = 0] = before[0] ?? [];
  for (const change of [undefined, texts[second]]) {
    write(second, change);
    await reviewed.settle([]);
    expect(groupsOf(reviewed)).toEqual(change ? before : before.slice(1));
  }
  await reviewed.settle([first]);
  expect(groupsOf(reviewed)).toEqual(before.slice(1));
  await reviewed.settle([]);
  expect(groupsOf(reviewed)).toEqual(before);
  expect(reviewed.pairs.passes).toBe(passes);
});

describe.skipIf(lacksModels())('with models', () => {
  test('a note is paired with its translation, which words do not find', async () => {
    const models = new ModelProcess(modelFilesIn(testModels));
    onTestFinished(() => models.close());
    const entries = readMemories('notes-tuning')[3] ?? [];
    expect(score('pairs', entries, await inboxOf(entries))).toMatchObject({ found: 1, wrong: [] });
    expect(score('pairs', entries, await inboxOf(entries, models))).toMatchObject({ found: 2, wrong: [] });
  });
});

test('models that fail leave what words find', async () => {
  const models = new ModelProcess(modelFilesIn('/nowhere'));
  onTestFinished(() => models.close());
  const entries = readMemories('notes-tuning')[0] ?? [];
  expect(score('pairs', entries, await inboxOf(entries, models))).toMatchObject({ found: 2, wrong: [] });
});
