import { expect, it } from 'vitest';
import { openClient } from '../api/testing/client.ts';
import { scratchStoreFile } from '../sources/facts/store/testing/stores.ts';

const stores = (count: number): string[] => Array.from({ length: count }, () => scratchStoreFile());

it('keeps only the stores last used open, and any that a call has named', async () => {
  const { engine } = openClient();
  const [named = '', ...others] = stores(30);
  await engine.pool.pinning(named, async () => {
    const opened = [named, ...others].map((store) => engine.facts(store));
    await expect.poll(() => opened.filter(({ store }) => store.db.open).length).toBe(12);
    expect([opened[0], opened[1], opened[29]].map((facts) => facts?.store.db.open)).toEqual([
      true,
      false,
      true,
    ]);
  });
});

it('closes a borrowed store again, unless it was open before', async () => {
  const { engine } = openClient();
  const [open = '', other = ''] = stores(2);
  engine.facts(open);
  const isOpenAfter = async (store: string) =>
    (await engine.pool.borrow(store, ({ facts }) => facts)).store.db.open;
  expect([await isOpenAfter(open), await isOpenAfter(other)]).toEqual([true, false]);
});
