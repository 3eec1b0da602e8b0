import { describe, expect, it } from 'vitest';
import { type Archive, TABLE_NAMES } from '../../sources/facts/archive/format.ts';
import type { FactSource } from '../../sources/facts/fact-source.ts';
import * as ops from '../../sources/facts/store/index.ts';
import { expectSound } from '../../sources/facts/store/testing/invariants.ts';
import { addFacts, outside } from '../../sources/facts/store/testing/stores.ts';
import { copyReferenceStore, lacksReferenceData } from '../../testing/needs.ts';
import { exported, importInto, scratchMemory, textsIn } from './testing/transfers.ts';

const FORGOTTEN = 'Locker word was quillfen';
const SECRET = 'The wifi password is Tr0ub4dor-77';

/** A store with rows in every table of the archive. */
async function livedIn(): Promise<FactSource> {
  const memory = scratchMemory();
  outside(memory.store.path, (db) =>
    db.exec("UPDATE meta SET value = 'abcdef01' WHERE key = 'tombstone_key'"),
  );
  const source = {
    via: 'tool',
    platform: 'telegram',
    chatId: '007',
    sessionId: '1',
    userName: 'Leon',
    origin: 'said',
  };
  await memory.write((tx) => {
    ops.add(tx, {
      content: 'Nora Vance lives in Ghent',
      validFrom: '2025-01-10',
      entities: ['Ghent'],
      keywords: ['city'],
      source,
    });
    ops.change(tx, { factId: 1, content: 'Nora Vance lives in Turin', validFrom: '2025-05-01' });
    for (const content of [
      'Turin is home to Nora Vance',
      'Omar Reid rows',
      'Ada Brandt sings',
      SECRET,
      FORGOTTEN,
    ])
      ops.add(tx, { content });
    ops.confirm(tx, { factId: 2, source, via: 'tool' });
    ops.merge(tx, { factId: 1, from: [2] });
    for (const _ of [1, 2]) ops.feedback(tx, { factId: 1, helpful: true });
    ops.alias(tx, { entity: 'Omar Reid', alias: 'Skipper' });
    ops.end(tx, { factId: 3 });
    ops.deleteEntity(tx, { entity: 'Ada Brandt' });
    ops.forget(tx, [6]);
  });
  return memory;
}

/** Read without the exporter. */
const rawRows = ({ store }: FactSource): unknown[] =>
  TABLE_NAMES.map((table) =>
    store.sql
      .all<object>(`SELECT * FROM ${table}`)
      .map((row) => JSON.stringify({ ...row, hrr_vector: null }))
      .sort(),
  );

describe('an archive in an empty store', () => {
  it('restores every row, with tombstones that still match and ids that stay reserved', async () => {
    const [from, into] = [await livedIn(), scratchMemory()];
    const archive = await exported(from, 'json');
    expect(rawRows(from)).not.toContainEqual([]);
    expect(archive).toContain(SECRET);
    expect(archive).not.toContain('quillfen');

    expect(await importInto(into, 'a.json', archive)).toMatchObject({
      restores: true,
      added: 3,
      skipped: 0,
      refused: 0,
    });
    expect(rawRows(into)).toEqual(rawRows(from));
    expect(await exported(into, 'json')).toBe(archive);
    expect(await importInto(into, 'a.json', archive)).toMatchObject({
      restores: false,
      added: 0,
      skipped: 3,
    });
    expect(await into.write((tx) => ops.add(tx, { content: FORGOTTEN }))).toMatchObject({
      factId: 7,
      forgottenBefore: { factId: 6 },
    });
    await into.write((tx) => ops.revert(tx, { factId: 1 }));
    expect(textsIn(into)[0]).toBe('Nora Vance lives in Ghent');
    expectSound(into.store);
  });

  it.skipIf(lacksReferenceData()).each([
    ['lived-in.db', 'newest'],
    ['history.db', 'newest'],
    ['history.db', 'history'],
    ['upgraded.db', 'history'],
    ['bundled.db', 'bundled'],
  ] as const)("restores the plugin's %s into a %s file", async (name, generation) => {
    const [from, into] = [scratchMemory({}, copyReferenceStore(name)), scratchMemory({ generation })];
    const archive = await exported(from, 'json');
    await importInto(into, 'a.json', archive);
    expect(ops.readRecords(into.store)).toEqual(ops.readRecords(from.store));
    expect(await exported(into, 'json')).toBe(archive);
    expectSound(into.store);
  });

  it('restores a file without history into the newest layout', async () => {
    const [from, into] = [scratchMemory({ generation: 'bundled' }), scratchMemory()];
    await addFacts(from.store, 'Nora Vance rows');
    await importInto(into, 'a.json', await exported(from, 'json'));
    expect(ops.readRecords(into.store)).toEqual(ops.readRecords(from.store));
    await into.write((tx) => ops.change(tx, { factId: 1, content: 'Nora Vance sails' }));
    expect(ops.readEntities(into.store)).toHaveLength(1);
    expectSound(into.store);
  });

  it('goes on after an interruption, around what was written and forgotten meanwhile', async () => {
    const [from, into] = [scratchMemory(), scratchMemory()];
    const texts = Array.from({ length: 1_000 }, (_, n) => `Shelf ${n} holds jars`);
    await addFacts(from.store, ...texts, 'Nora Vance rows', 'Nora Vance sails', 'Locker word');
    const archive = await exported(from, 'json');
    const controller = new AbortController();
    const progress = ({ label }: { label: string }): unknown => label === 'Restoring' && controller.abort();
    const first = await importInto(into, 'a.json', archive, { signal: controller.signal, progress });
    expect(first).toMatchObject({ stopped: { code: 'cancelled' }, added: textsIn(into).length });

    expect(await addFacts(into.store, 'Nora Vance rows', 'Locker word')).toEqual([1_004, 1_005]);
    await into.write((tx) => ops.forget(tx, [1, 1_005]));
    expect(await importInto(into, 'a.json', archive)).toMatchObject({
      restores: true,
      added: 1_001 - first.added,
      stopped: null,
    });
    expect(textsIn(into)).toEqual([...texts.slice(1), 'Nora Vance sails', 'Nora Vance rows']);
    expect(ops.readEntities(into.store)).toMatchObject([{ name: 'Nora Vance', facts: 2 }]);
    expect(into.store.layout.meta.has('restore_pending')).toBe(false);
    expectSound(into.store);
  });
});

it.each([
  ['newest', ['tea'], /not empty/],
  ['history', [], /older than/],
] as const)('adds only screened current facts to a %s store with %j', async (generation, held, notice) => {
  const into = scratchMemory({ generation });
  await addFacts(into.store, ...held);
  expect(await importInto(into, 'a.json', await exported(await livedIn(), 'json'))).toMatchObject({
    restores: false,
    refused: 1,
    notices: [expect.stringMatching(notice)],
  });
  expect(textsIn(into)).toEqual([...held, 'Nora Vance lives in Turin', 'Ada Brandt sings']);
});

it('leaves out a fact that another program deleted, with its history and copies', async () => {
  const from = await livedIn();
  outside(from.store.path, (db) => db.exec('DELETE FROM facts WHERE fact_id = 1'));
  const archive = await exported(from, 'json');
  expect(archive).not.toMatch(/lives in|is home/);
  expect(await importInto(scratchMemory(), 'a.json', archive)).toMatchObject({ restores: true, added: 2 });
});

it.each<[string, RegExp, (archive: Archive) => unknown]>([
  ['too_new', /newer release/, (archive) => Object.assign(archive, { version: 2 })],
  ['foreign', /not an archive/, (archive) => Object.assign(archive, { format: 'other' })],
  ['damaged', /list of forgotten is missing/, (archive) => Object.assign(archive, { forgotten: undefined })],
  [
    'damaged',
    /row 1 of fact_versions, valid_from must be a real day/,
    ({ fact_versions: [row] }) => Object.assign(row ?? {}, { valid_from: 'May' }),
  ],
  ['damaged', /a fact id twice/, ({ facts }) => facts.push(...facts)],
  ['damaged', /fact 5 has a current version/, ({ facts }) => facts.pop()],
  ['damaged', /entity \d is missing/, ({ entities }) => entities.shift()],
  ['damaged', /no history_schema or tombstone_key/, (archive) => Object.assign(archive, { meta: {} })],
])('refuses an archive as %s before writing: %s', async (code, message, spoil) => {
  const archive = JSON.parse(await exported(await livedIn(), 'json'));
  spoil(archive);
  const into = scratchMemory();
  await expect(importInto(into, 'a.json', JSON.stringify(archive))).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
  expect(rawRows(into).flat()).toEqual([]);
});

it('refuses an archive that was cut short, without quoting it', async () => {
  const archive = await exported(await livedIn(), 'json');
  await expect(
    importInto(scratchMemory(), 'a.json', archive.slice(0, archive.indexOf('Turin'))),
  ).rejects.toThrow(/^a\.json is not valid JSON at line \d+\. It may have been cut short or edited\.$/);
});
