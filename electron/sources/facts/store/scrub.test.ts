import { expect, it } from 'vitest';
import { scrub } from './index.ts';
import { bytesOf } from './testing/bytes.ts';
import { addFacts, outside, scratchStore } from './testing/stores.ts';

const children = (): number =>
  process.getActiveResourcesInfo().filter((kind) => kind === 'ProcessWrap').length;

it.runIf(process.platform === 'linux')(
  'rewrites a large file clean, and leaves no process behind',
  async () => {
    const store = scratchStore();
    await addFacts(store, 'The kettle is descaled monthly');
    outside(store.path, (db) =>
      db.exec(`PRAGMA secure_delete = OFF; CREATE TABLE room AS SELECT zeroblob(140e6) AS zeros;
      CREATE TABLE gone AS SELECT 'quillfen' AS word; DROP TABLE gone`),
    );
    const holdsWord = (): boolean => bytesOf(store.path).includes('quillfen');
    const cache = store.db.pragma('cache_size');
    expect(holdsWord()).toBe(true);
    expect(await scrub(store)).toBe('done');
    expect(holdsWord()).toBe(false);
    expect(store.db.pragma('cache_size')).toEqual(cache);
    await expect.poll(children, { timeout: 20_000 }).toBe(0);
  },
);
