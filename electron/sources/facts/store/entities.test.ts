import { describe, expect, it } from 'vitest';
import { copyReferenceStore, lacksReferenceData } from '../../../testing/needs.ts';
import { extractNames } from './extract-names.ts';
import {
  add,
  alias,
  change,
  deleteEntity,
  end,
  findEntity,
  linkedFacts,
  readEntities,
  readRecords,
  rename,
  revert,
  scrub,
  unlinkedNames,
} from './index.ts';
import { foldedNameKey, nameKey, oldNameKey } from './name-keys.ts';
import { wordsIn } from './testing/bytes.ts';
import { Driver } from './testing/driver.ts';
import { expectSound } from './testing/invariants.ts';
import { addFacts } from './testing/stores.ts';

const factId = 1;

describe('names in a text', () => {
  it.each([
    ['The Maple Street garden belongs to Anne-Marie Roux', ['Maple Street', 'Anne-Marie Roux']],
    ['NASA Ames hired Nora', []],
    ['One Two Three Four Five Six', []],
    ['Nora\nVance runs `Make All`', []],
    ['She reads «Два капитана» and "Dune"', ['Два капитана', 'Dune']],
    ['He said "Hello there", "quite so", "v1.2.3" and "A very long title"', []],
    ["Nora doesn't like it, and won't say", []],
    ['See "Docs/Setup" on "Host 10.0.0.1"', []],
  ])('finds those of %j', (text, names) => {
    expect(extractNames(text).names).toEqual(names);
  });

  it('compares them by key', () => {
    expect([' «Nora_Vance» ', 'STRAßE', 'Пётр', '.NET.', '...'].map(nameKey)).toEqual([
      'nora vance',
      'strasse',
      'петр',
      '.net',
      '',
    ]);
    expect([oldNameKey('.Пётр'), foldedNameKey('Łódź Café')]).toEqual(['пётр', 'lodz cafe']);
  });

  it('links a known name of one word only if it was declared', async () => {
    const d = new Driver();
    await d.run(add, { content: 'She reads "Dune"', entities: ['Leo', 'C++', 'Мария Соколова', '林晓梅'] });
    await addFacts(
      d.store,
      "leo's copy of Dune",
      'Leon writes C',
      'c++ у Марии Соколовой',
      '小宇是林晓梅的儿子',
    );
    expect([2, 3, 4, 5].map((id) => d.names(id))).toEqual([
      ['Leo'],
      [],
      ['C++', 'Мария Соколова'],
      ['林晓梅'],
    ]);
  });

  it('leaves a bad name unlinked, and says which', async () => {
    const d = new Driver();
    const entities = ['Leo', 'x', 'a=b', '2025'];
    await d.run(add, { content: 'tea', entities });
    expect(d.names()).toEqual(['Leo']);
    expect(unlinkedNames(entities).map(({ position, reason }) => `${position} ${reason}`)).toEqual([
      '1 length',
      '2 characters',
      '3 letters',
    ]);
  });

  it('keeps an "aka" alias only while a fact states it', async () => {
    const d = new Driver();
    await addFacts(d.store, 'Robert Okafor aka Big Bob runs the desk', 'Big Bob likes tea');
    expect(readEntities(d.store)).toMatchObject([
      { name: 'Robert Okafor', facts: 2, textAliases: ['Big Bob'] },
    ]);
    await expect(d.run(deleteEntity, { entity: 'Big Bob' })).rejects.toMatchObject({ code: 'refused' });
    await d.run(change, { factId, content: 'Robert Okafor runs the desk' });
    expect([d.count('entity_aliases'), d.names(2)]).toEqual([0, ['Big Bob']]);
    expectSound(d.store);
  });

  it('sees a name that another program added', async () => {
    const d = new Driver();
    await addFacts(d.store, 'tea');
    d.raw("INSERT INTO entities (name, entity_type) VALUES ('Biscuit', 'declared')");
    await addFacts(d.store, 'biscuit sleeps');
    expect([d.names(2), d.count('entities')]).toEqual([['Biscuit'], 1]);
  });

  it('brings declared names back with a revert', async () => {
    const d = new Driver();
    await d.run(add, { content: 'The cat is grey', entities: ['Biscuit'] });
    await d.run(change, { factId, content: 'The dog is grey', entities: ['Frieda'] });
    await d.run(revert, { factId });
    expect([d.names(), d.count('entities'), d.count('version_names')]).toEqual([['Biscuit'], 1, 0]);
  });

  it.skipIf(lacksReferenceData()).each([
    ['bundled.db', 'bundled', []],
    // A name that was deleted later, one declared without standing in the text, and one that the plugin
    // takes for a second person where we see the first one declined.
    ['lived-in.db', 'newest', ['Frieda', 'fig tree', 'Соколова']],
  ] as const)('links the facts of %s as their writer did', async (name, generation, exceptions) => {
    const theirs = new Driver({}, copyReferenceStore(name));
    const ours = new Driver({ generation });
    const declared = readEntities(theirs.store).filter((entity) => entity.declared);
    await ours.run(add, { content: 'names', entities: declared.map((entity) => entity.name) });
    const differing: string[] = [];
    for (const { fact } of readRecords(theirs.store)) {
      if (!fact) continue;
      const [id] = await addFacts(ours.store, fact.content);
      if (String(ours.names(id)) !== String(theirs.names(fact.factId))) differing.push(fact.content);
    }
    expect(differing).toEqual(exceptions.map((word) => expect.stringContaining(word)));
  });
});

describe.each(['bundled', 'history', 'newest'] as const)('an entity in a %s file', (generation) => {
  async function withPeople(): Promise<Driver> {
    const d = new Driver({ generation });
    await addFacts(d.store, 'Nora Vance rows with Omar Reid', 'Doctor Vance sees Omar Reid');
    return d;
  }

  it('absorbs the entity whose name becomes its alias', async () => {
    const d = await withPeople();
    expect(await d.run(alias, { entity: 'nora vance', alias: 'Doctor Vance' })).toMatchObject({
      entityId: 1,
      merged: [3],
    });
    await addFacts(d.store, 'Doctor Vance is away');
    expect(linkedFacts(d.store, 1)).toEqual([1, 2, 3]);
    await expect(d.run(alias, { entity: 'Omar Reid', alias: 'Doctor Vance' })).rejects.toMatchObject({
      code: 'duplicate',
    });
    await expect(d.run(alias, { entity: 'Nobody', alias: 'Nemo' })).rejects.toMatchObject({
      code: 'not_found',
    });
    await expect(d.run(alias, { entity: 'Omar Reid', alias: 'a/b' })).rejects.toMatchObject({
      code: 'invalid',
    });
    expectSound(d.store);
  });

  it('answers to its old name after a rename', async () => {
    const d = await withPeople();
    await expect(d.run(rename, { entity: 'Nora Vance', name: 'omar reid' })).rejects.toMatchObject({
      code: 'duplicate',
    });
    expect(await d.run(rename, { entity: 'Nora Vance', name: 'Nora Reid' })).toEqual({
      entityId: 1,
      name: 'Nora Reid',
      previous: 'Nora Vance',
      aliases: ['Nora Vance'],
    });
    expect(findEntity(d.store, 'Nora Vance')?.name).toBe('Nora Reid');
    expectSound(d.store);
  });

  it('is deleted from the bytes with its aliases, and its facts stay', async () => {
    const d = await withPeople();
    await d.run(add, { content: 'The boat is blue', entities: ['Quillfen'] });
    await d.run(alias, { entity: 'Quillfen', alias: 'Brackwort' });
    await d.run(change, { factId: 3, content: 'The boat is red' });
    expect(await d.run(deleteEntity, { entity: 'brackwort' })).toMatchObject({
      entity: 'Quillfen',
      factsUnlinked: 1,
      aliasesDropped: 1,
    });
    expect([await scrub(d.store), wordsIn(d.store.path, 'quillfen', 'brackwort'), d.count('facts')]).toEqual([
      'done',
      [],
      3,
    ]);
    expectSound(d.store);
  });
});

describe('a name that outlives its links', () => {
  it('goes with the ended fact that named it, although it has an alias', async () => {
    const d = new Driver();
    await addFacts(d.store, 'Project Marrowgate is late');
    await d.run(alias, { entity: 'Project Marrowgate', alias: 'Brackwort' });
    await d.run(end, { factId });
    expect(d.count('entities')).toBe(1);
    await d.forget(1);
    expect(wordsIn(d.store.path, 'marrowgate', 'brackwort')).toEqual([]);
  });

  it("can be deleted from an old version's names, and declared again", async () => {
    const d = new Driver();
    await d.run(add, { content: 'The cat is grey', entities: ['Biscuit'] });
    await d.run(change, { factId, content: 'The dog is grey', entities: ['Frieda'] });
    await d.run(deleteEntity, { entity: 'Biscuit' });
    await d.run(revert, { factId });
    expect(d.names()).toEqual([]);
    await d.run(add, { content: 'The cat is grey', entities: ['Biscuit'] });
    expect([d.names(), d.count('entity_tombstones')]).toEqual([['Biscuit'], 0]);
  });
});
