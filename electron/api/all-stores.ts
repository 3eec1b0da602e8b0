import { type FailureData, toFailureData } from '../../shared/failure.ts';
import type { Profile, StoreFile } from '../../shared/hermes.ts';
import type { StoreCount, StoreSummary } from '../../shared/setup.ts';
import { statOf } from '../hermes/files.ts';
import { pluginState, withholdsNothing } from '../hermes/plugin-state.ts';
import { storeLabeller } from '../hermes/store-labels.ts';
import { listStores, profilesOfStore } from '../hermes/store-paths.ts';
import { breather } from '../isolate/breathe.ts';
import { Store } from '../store/index.ts';

/** A glance at one of many files must not hold up the window. */
export const glanceAt = (path: string): Store => Store.open(path, { lockWaitMs: 250 });

/** Differs after any commit. An empty log is left out, as merely opening the file makes one. */
export function fingerprint(path: string): string {
  const parts = [statOf(path), statOf(`${path}-wal`)].filter((stats) => stats?.size);
  return parts.map((stats) => `${stats?.ino}:${stats?.size}:${stats?.ctimeMs}`).join();
}

const counted = new Map<string, { fingerprint: string; count: StoreCount }>();

const countWith = (facts: number | null, problem: FailureData | null): StoreCount => ({
  state: problem?.code ?? 'ok',
  facts,
  problem: problem?.code === 'missing' ? null : problem,
});

/** A file that cannot be read has a cause, and no count. */
export function countFacts(path: string): StoreCount {
  const now = fingerprint(path);
  const last = counted.get(path);
  if (last?.fingerprint === now) return last.count;
  let store: Store | undefined;
  try {
    store = glanceAt(path);
    const { sql } = store;
    const facts = store.read(() => sql.value<number>('SELECT count(*) FROM facts'));
    const count = countWith(facts ?? null, store.readOnly);
    counted.set(path, { fingerprint: now, count });
    return count;
  } catch (error) {
    return countWith(null, toFailureData(error));
  } finally {
    store?.close();
  }
}

function storesAsUsed(profile: Profile): StoreFile[] {
  // With a broken config, the default path is only a guess.
  if (profile.problem) return listStores(profile).filter(({ exists }) => exists);
  const ignoresScope = profile.settings.scope !== 'profile' && withholdsNothing(pluginState(profile));
  return listStores(
    ignoresScope ? { ...profile, settings: { ...profile.settings, scope: 'profile' } } : profile,
  );
}

export async function summariseStores(profile: Profile, profiles: Profile[]): Promise<StoreSummary[]> {
  const others = profiles.filter(({ name }) => name !== profile.name);
  const labelOf = storeLabeller(profile);
  const breathe = breather();
  const summaries: StoreSummary[] = [];
  for (const file of storesAsUsed(profile)) {
    const sharedWith = profilesOfStore(others, file.path).map(({ name }) => name);
    summaries.push({ ...file, ...countFacts(file.path), label: labelOf(file), sharedWith });
    await breathe();
  }
  return summaries;
}
