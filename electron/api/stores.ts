import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Start, StoreInfo, storeCalls } from '../../shared/contract/stores.ts';
import { canonicalPath } from '../hermes/files.ts';
import { profilesOfStore } from '../hermes/store-paths.ts';
import type { Memory } from '../memory/memory.ts';
import type { Store } from '../store/index.ts';
import { latestStore } from './all-stores.ts';
import type { App } from './app.ts';
import type { Handlers } from './handlers.ts';

export const isSample = (path: string): boolean => /palimpsest-sample-\w+[\\/]sample\.db$/.test(path);

const ENDED = `SELECT count(DISTINCT fact_id) FROM fact_versions v WHERE status = 'ended'
  AND NOT EXISTS (SELECT 1 FROM fact_versions WHERE fact_id = v.fact_id AND status IN ('current', 'merged'))`;

function countsOf({ sql, layout }: Store): StoreInfo['counts'] {
  const count = (query: string): number => sql.value<number>(query) ?? 0;
  return {
    facts: count('SELECT count(*) FROM facts'),
    ended: layout.history ? count(ENDED) : 0,
    forgotten: layout.history ? count('SELECT count(*) FROM forgotten') : 0,
  };
}

function info(memory: Memory): StoreInfo {
  const { store } = memory;
  const counts = store.read(() => countsOf(store));
  return {
    path: store.path,
    profiles: memory.profiles.map(({ name }) => name),
    sample: isSample(store.path),
    history: store.layout.history,
    withholds: memory.withholds,
    readOnly: store.readOnly ?? memory.profiles[0]?.problem ?? null,
    scrubPending: memory.forgetting.scrubPending,
    bytes: memory.bytes,
    timezone: store.timezone,
    today: store.today(),
    counts,
  };
}

/** What the options name; failing that, the selected profile's memory, or else any other profile's. */
function start(app: App): Start {
  const { db, chat, profile: named } = app.options;
  if (db !== undefined) {
    const store = canonicalPath(db);
    return { store, profile: profilesOfStore(app.profiles(), store)[0]?.name ?? null };
  }
  if (chat !== undefined) return { store: app.selectedStore(), profile: app.profile().name };
  const profiles = named === undefined ? app.profiles() : [app.profile()];
  for (const profile of profiles) {
    const store = latestStore(profile);
    if (store) return { profile: profile.name, store };
  }
  return { profile: profiles[0]?.name ?? null, store: null };
}

export function storeHandlers(app: App): Handlers<typeof storeCalls> {
  let sample: Promise<string> | undefined;

  async function makeSample(): Promise<string> {
    const { buildSample } = await import('../memory/sample.ts');
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'palimpsest-sample-')));
    app.onClose(async () => {
      await app.stores.close();
      rmSync(folder, { recursive: true, force: true });
    });
    const path = join(folder, 'sample.db');
    await buildSample(path);
    return path;
  }

  return {
    'stores.start': () => start(app),
    'stores.info': ({ store }) => info(app.memory(store)),
    'stores.create': ({ store }) => info(app.memory(store, { create: true })),
    'stores.sample': async () => {
      sample ??= makeSample().catch((error) => {
        sample = undefined;
        throw error;
      });
      return info(app.memory(await sample));
    },
  };
}
