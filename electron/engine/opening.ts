// What the window opens on, and what it says of an open memory.

import type { Start, StoreInfo } from '../../shared/contract/stores.ts';
import type { EntryKind } from '../../shared/entries.ts';
import type { Profile } from '../../shared/hermes.ts';
import { isSample } from '../../shared/sample.ts';
import { canonicalPath } from '../hermes/files.ts';
import { unseenProviderOf } from '../hermes/profile.ts';
import { profilesOfStore } from '../hermes/store-paths.ts';
import { headCounts } from '../sources/facts/statistics.ts';
import type { Engine, EngineOptions } from './engine.ts';
import type { Memory } from './memory.ts';
import { latestStore } from './store-summaries.ts';

export async function describeMemory(engine: Engine, memory: Memory): Promise<StoreInfo> {
  await memory.syncDocuments();
  const facts = memory.hasFacts ? memory.facts : undefined;
  // Read afresh, as the provider may have changed since the memory was opened.
  const profile =
    memory.profile &&
    engine.pool
      .storeReaders()(memory.path)
      .find(({ name }) => name === memory.profile?.name);
  const documents = memory.documents.flatMap(({ all }) => all);
  const count = (wanted: EntryKind): number => documents.filter(({ kind }) => kind === wanted).length;
  const profiles = facts?.profiles ?? (profile ? [profile] : []);
  return {
    path: memory.path,
    profiles: profiles.map(({ name }) => name),
    profile: memory.profile?.name ?? null,
    exists: memory.hasFacts,
    unseenProvider: profile ? unseenProviderOf(profile) : null,
    unreadable: memory.documents.flatMap(({ unreadable }) => unreadable),
    sample: isSample(memory.path),
    history: facts?.store.layout.history ?? false,
    rebuilt: memory.history.isAvailable,
    withholds: memory.withholds,
    readOnly: facts?.store.readOnly ?? profiles[0]?.problem ?? null,
    scrubPending: facts?.forgetting.scrubPending ?? false,
    bytes: facts?.bytes ?? 0,
    timezone: memory.timezone,
    today: memory.today,
    counts: {
      ...(facts ? headCounts(facts.store) : { facts: 0, ended: 0, forgotten: 0 }),
      notes: count('note'),
      skills: count('skill'),
      rows: count('row'),
      mirrors: new Set(memory.mirrors().values()).size,
    },
  };
}

async function hasDocuments(engine: Engine, { name }: Profile): Promise<boolean> {
  for (const source of engine.documentsOf(name).documents) {
    await source.sync();
    if (source.all.length + source.unreadable.length > 0) return true;
  }
  return false;
}

/** What the options name; failing that, the selected profile's memory, or else any other profile's. */
export async function startOf(engine: Engine, named?: string): Promise<Start> {
  const {
    db,
    chat,
    profile: option,
  }: EngineOptions = named === undefined ? engine.options : { profile: named };
  if (db !== undefined) {
    const store = canonicalPath(db);
    return { store, opens: store, profile: profilesOfStore(engine.profiles(), store)[0]?.name ?? null };
  }
  if (chat !== undefined) {
    const store = engine.selectedStore();
    return { store, opens: store, profile: engine.profile().name };
  }
  const profiles = option === undefined ? engine.profiles() : [engine.profile(named)];
  for (const profile of profiles) {
    const store = latestStore(profile) ?? null;
    if (store || (await hasDocuments(engine, profile)))
      return { profile: profile.name, store, opens: store ?? profile.settings.dbPath };
  }
  return { profile: profiles[0]?.name ?? null, store: null, opens: null };
}
