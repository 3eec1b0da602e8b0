import {
  chmodSync,
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { copyReferenceStore, lacksReferenceData } from '../../../testing/needs.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { readEntities, readRecords, readTombstones, Store } from './index.ts';
import { fingerprint } from './testing/bytes.ts';
import { addFacts, type FileOptions, outside, scratchStore, scratchStoreFile } from './testing/stores.ts';

const newPath = (): string => join(scratchFolder(), 'memory_store.db');

async function filledFile(options?: FileOptions): Promise<string> {
  const store = scratchStore(options);
  await addFacts(
    store,
    ...Array.from({ length: 40 }, (_, shelf) => `Nora Vance keeps jars on shelf ${shelf}`),
  );
  store.close();
  return store.path;
}

function overwrite(path: string, offset: number, length: number): void {
  writeFileSync(path, readFileSync(path).fill(0xa5, offset, offset + length));
}

const rootOffset = (path: string, table: string): number =>
  outside(
    path,
    (db) =>
      (Number(db.prepare('SELECT rootpage FROM sqlite_master WHERE name = ?').pluck().get(table)) - 1) * 4096,
  );

describe('a file that cannot be used', () => {
  const spoilers: [string, string, RegExp, (path: string) => void][] = [
    [
      'text',
      'foreign',
      /not a SQLite database/,
      (path) => writeFileSync(path, 'shopping list\n'.repeat(600)),
    ],
    ['a single byte', 'damaged', /cut short/, (path) => writeFileSync(path, '\n')],
    ['a wrecked header', 'foreign', /header is damaged/, (path) => overwrite(path, 0, 100)],
    ['half a file', 'damaged', /damaged/, (path) => truncateSync(path, 4096 * 30)],
    [
      'a file short of its last bytes',
      'damaged',
      /cut short/,
      (path) => truncateSync(path, statSync(path).size - 10),
    ],
    ['a wrecked page', 'damaged', /damaged/, (path) => overwrite(path, rootOffset(path, 'entities'), 4096)],
    [
      'a store without its versions',
      'damaged',
      /history tables/,
      (path) => outside(path, (db) => db.exec('DROP TABLE fact_versions')),
    ],
    [
      "another program's table of facts",
      'foreign',
      /some other kind/,
      (path) => outside(path, (db) => db.exec('DROP TABLE facts; CREATE TABLE facts (id, body)')),
    ],
  ];

  it.each(spoilers)('names the cause for %s, and leaves it alone', async (_, code, message, spoil) => {
    const path = await filledFile();
    spoil(path);
    const before = fingerprint(path);
    for (const create of [false, true]) {
      expect(() => Store.open(path, { create })).toThrow(
        expect.objectContaining({ code, message: expect.stringMatching(message) }),
      );
    }
    expect([fingerprint(path), readdirSync(dirname(path))]).toEqual([before, ['memory_store.db']]);
  });

  it('tells a missing file, an empty one and a folder apart', () => {
    const path = newPath();
    expect(() => Store.open(path)).toThrow(expect.objectContaining({ code: 'missing' }));
    expect(existsSync(path)).toBe(false);
    writeFileSync(path, '');
    expect(() => Store.open(path)).toThrow(expect.objectContaining({ code: 'damaged' }));
    expect(() => Store.open(dirname(path))).toThrow(expect.objectContaining({ code: 'foreign' }));
  });

  it('stops writing once it has met damage', async () => {
    const path = await filledFile({ journal: 'delete' });
    const store = Store.open(path);
    overwrite(path, rootOffset(path, 'entities'), 4096);
    store.db.pragma('shrink_memory');
    expect(() => readEntities(store)).toThrow(expect.objectContaining({ code: 'damaged' }));
    const before = fingerprint(path);
    await expect(addFacts(store, 'tea')).rejects.toMatchObject({ code: 'damaged' });
    expect([store.readOnly?.code, fingerprint(path)]).toEqual(['damaged', before]);
    store.close();
  });

  it.each(['wal', 'delete'] as const)(
    'reads a write-protected file in %s mode, and can write once it is not',
    async (journal) => {
      const path = await filledFile({ journal });
      chmodSync(path, 0o400);
      const before = fingerprint(path);
      const store = Store.open(path);
      expect([store.readOnly?.code, readRecords(store).length]).toEqual(['read_only', 40]);
      await expect(addFacts(store, 'tea')).rejects.toMatchObject({ code: 'read_only' });
      store.close();
      expect(fingerprint(path)).toBe(before);

      chmodSync(path, 0o600);
      const writable = Store.open(path);
      expect(await addFacts(writable, 'tea')).toEqual([41]);
      writable.close();
    },
  );

  it("does not fold a crashed writer's log into a file that is too new", async () => {
    const source = await filledFile();
    const path = newPath();
    outside(source, (db) => {
      db.exec("UPDATE meta SET value = '7' WHERE key = 'schema_version'");
      for (const suffix of ['', '-wal']) copyFileSync(source + suffix, path + suffix);
    });
    const before = fingerprint(path);
    const store = Store.open(path);
    expect(store.readOnly?.code).toBe('too_new');
    store.close();
    expect(fingerprint(path)).toBe(before);
  });

  it('says that a locked file is busy', async () => {
    const path = await filledFile({ journal: 'delete' });
    const holder = new Sqlite(path).exec('BEGIN EXCLUSIVE');
    expect(() => Store.open(path, { lockWaitMs: 20 })).toThrow(expect.objectContaining({ code: 'busy' }));
    holder.close();
  });
});

describe('opening and reading', () => {
  it.each(['bundled', 'history', 'newest'] as const)(
    'changes no byte of a %s file, even with edits to reconcile',
    async (generation) => {
      const path = await filledFile({ generation });
      outside(path, (db) =>
        db.exec("DELETE FROM facts WHERE fact_id = 1; INSERT INTO facts (content) VALUES ('tea')"),
      );
      const before = fingerprint(path);
      const store = Store.open(path);
      expect([readRecords(store).length, readEntities(store).length, readTombstones(store)]).toEqual([
        40,
        1,
        [],
      ]);
      store.close();
      expect([fingerprint(path), readdirSync(dirname(path))]).toEqual([before, ['memory_store.db']]);
    },
  );

  it('lists every fact, whatever its vector, NULLs or dates', async () => {
    const path = await filledFile();
    outside(path, (db) =>
      db.exec(`UPDATE facts SET hrr_vector = iif(fact_id = 1, NULL, zeroblob(fact_id * 3));
        ALTER TABLE facts ADD COLUMN from_a_fork TEXT;
        INSERT INTO facts (content, category, tags, trust_score, created_at, updated_at) VALUES (x'746561', NULL, NULL, NULL, NULL, 'soon')`),
    );
    const store = Store.open(path);
    expect(readRecords(store)).toHaveLength(41);
    expect(readRecords(store).at(-1)?.fact).toMatchObject({
      content: 'tea',
      category: 'general',
      tags: '',
      trust: 0.5,
    });
    store.close();
  });

  it('follows a symlink, and refuses writes when asked to', async () => {
    const path = await filledFile();
    const link = newPath();
    symlinkSync(path, link);
    const store = Store.open(link, { readOnly: true });
    expect(store.path).toBe(path);
    await expect(addFacts(store, 'tea')).rejects.toMatchObject({ code: 'read_only' });
    store.close();
  });
});

describe('a file that we create', () => {
  function objectsOf(path: string): unknown {
    return outside(path, (db) => {
      const objects = db
        .prepare<[], { type: string; name: string; sql: string | null }>(
          'SELECT type, name, sql FROM sqlite_master ORDER BY name',
        )
        .all();
      const spelled = (sql: string | null): string | undefined =>
        sql?.replace(/--.*/g, '').replace(/\s+/g, '');
      return {
        objects: objects.map(({ type, name, sql }) => [
          name,
          type === 'table' && !sql?.includes('VIRTUAL')
            ? [
                db.pragma(`table_info(${name})`),
                db.pragma(`foreign_key_list(${name})`),
                sql?.includes('AUTOINCREMENT'),
              ]
            : spelled(sql),
        ]),
        meta: db
          .prepare("SELECT key, iif(key = 'tombstone_key', length(value), value) FROM meta ORDER BY key")
          .raw()
          .all(),
      };
    });
  }

  it('is private, in a folder made for it, with a key of its own', () => {
    const stores = [1, 2].map(() => Store.open(join(scratchFolder(), 'a', 'b.db'), { create: true }));
    expect(new Set(stores.map((store) => store.layout.meta.get('tombstone_key'))).size).toBe(2);
    for (const store of stores) {
      expect([statSync(store.path).mode & 0o077, store.layout.history, store.readOnly]).toEqual([
        0,
        true,
        null,
      ]);
      store.close();
    }
  });

  it.skipIf(lacksReferenceData()).each([
    ['empty.db', () => newPath()],
    ['history.db', () => scratchStoreFile({ generation: 'history' })],
  ])('has the objects of %s', (name, make) => {
    const store = Store.open(make(), { create: true });
    store.close();
    expect(objectsOf(store.path)).toEqual(objectsOf(copyReferenceStore(name)));
  });
});
