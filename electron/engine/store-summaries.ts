import type { Stats } from 'node:fs';
import { type FailureData, toFailureData } from '../../shared/failure.ts';
import type { Profile, StoreFile } from '../../shared/hermes.ts';
import { byUse, type StoreCount, type StoreSummary, type UsedStore } from '../../shared/setup.ts';
import { statOf } from '../hermes/files.ts';
import { isOldProvider, pluginState } from '../hermes/plugin-state.ts';
import { storeLabeller } from '../hermes/store-labels.ts';
import { listStores } from '../hermes/store-paths.ts';
import { yieldEvery } from '../platform/yield-every.ts';
import { countFacts } from '../sources/facts/statistics.ts';
import { Store } from '../sources/facts/store/index.ts';

/** A glance at one of many files must not hold up the window. */
export const glanceAt = (path: string): Store => Store.open(path, { lockWaitMs: 250 });

/** An empty log is left out, as merely opening the file makes one. */
const fileAndLog = (path: string): Stats[] =>
  [statOf(path), statOf(`${path}-wal`)].flatMap((stats) => (stats?.size ? stats : []));

/** Differs after any commit. */
export const fingerprint = (path: string): string =>
  fileAndLog(path)
    .map(({ ino, size, ctimeMs }) => `${ino}:${size}:${ctimeMs}`)
    .join();

const counted = new Map<string, { fingerprint: string; count: StoreCount }>();

const countWith = (facts: number | null, problem: FailureData | null): StoreCount => ({
  state: problem?.code ?? 'ok',
  facts,
  problem: problem?.code === 'missing' ? null : problem,
});

/** A file that cannot be read has a cause, and no count. */
export function countStore(path: string): StoreCount {
  const now = fingerprint(path);
  const last = counted.get(path);
  if (last?.fingerprint === now) return last.count;
  let store: Store | undefined;
  try {
    store = glanceAt(path);
    const count = countWith(countFacts(store), store.readOnly);
    counted.set(path, { fingerprint: now, count });
    return count;
  } catch (error) {
    return countWith(null, toFailureData(error));
  } finally {
    store?.close();
  }
}

function storeFiles(profile: Profile): StoreFile[] {
  // With a broken config, the default path is only a guess.
  if (profile.problem) return listStores(profile).filter(({ exists }) => exists);
  const ignoresScope = profile.settings.scope !== 'profile' && isOldProvider(pluginState(profile));
  return listStores(
    ignoresScope ? { ...profile, settings: { ...profile.settings, scope: 'profile' } } : profile,
  );
}

const storesAsUsed = (profile: Profile): UsedStore[] =>
  storeFiles(profile).map((file) => ({
    ...file,
    usedAt: Math.max(0, ...fileAndLog(file.path).map(({ mtimeMs }) => mtimeMs)),
  }));

/** The store to open for a profile, if it has any. */
export const latestStore = (profile: Profile): string | undefined =>
  storesAsUsed(profile)
    .sort(byUse)
    .find(({ exists }) => exists)?.path;

export async function summariseStores(
  profile: Profile,
  readersOf: (store: string) => Profile[],
): Promise<StoreSummary[]> {
  const labelOf = storeLabeller(profile);
  const pause = yieldEvery();
  const summaries: StoreSummary[] = [];
  for (const file of storesAsUsed(profile)) {
    const sharedWith = readersOf(file.path).flatMap(({ name }) => (name === profile.name ? [] : name));
    summaries.push({ ...file, ...countStore(file.path), label: labelOf(file), sharedWith });
    await pause();
  }
  return summaries;
}
