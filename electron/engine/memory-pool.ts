import { existsSync } from 'node:fs';
import type { Profile } from '../../shared/hermes.ts';
import { isSample, SAMPLE_PROFILE } from '../../shared/sample.ts';
import { canonicalPath } from '../hermes/files.ts';
import { requireSoundConfig } from '../hermes/profile.ts';
import { storeReaders } from '../hermes/store-paths.ts';
import type { State } from '../platform/state.ts';
import { FactSource } from '../sources/facts/fact-source.ts';
import { memo } from '../text/memo.ts';
import type { MemoryParts } from './memory.ts';
import { Memory } from './memory.ts';
import { watchDocuments, watchStore } from './watch.ts';

/** How long a reading of Hermes's settings serves before they are read again. */
const SETTINGS_MS = 1_000;
/** Each costs a connection, three descriptors and its indexes. A home can have a store for each of thousands of chats. */
const MOST_OPEN = 12;
/** A window that still shows a closed store is told after this long, and opens it again by reading it. */
const REOPEN_MS = 2_000;

export interface PoolHost {
  state: State;
  /** A window is listening, so what is open is watched. */
  live: boolean;
  profiles(): Profile[];
  models: MemoryParts['models'];
  /** A profile's notes and skills. */
  documentsOf(profile: string): Required<Pick<MemoryParts, 'profile' | 'documents'>>;
  announce(store: string): void;
  /** Text has gone for good. */
  erased(): void;
}

interface Open {
  /** Undefined while there is no file. */
  facts: FactSource | undefined;
  /** The settings that the connection was made with. */
  terms: string;
  /** By the profile whose notes and skills are listed with the facts, if any. */
  memories: Map<string | undefined, Memory>;
  stops: (() => void)[];
}

const termsOf = ([profile]: Profile[]): string =>
  JSON.stringify([profile?.timezone, profile?.settings.defaultTrust, profile?.settings.hrrDim]);

/** The stores that were last used. One is opened anew if its file was replaced or its settings have changed. */
export class MemoryPool {
  readonly #host: PoolHost;
  /** The least recently used first. */
  readonly #open = new Map<string, Open>();
  /** The stores that calls under way have named. */
  readonly #pinned: string[] = [];
  #settings: { profiles: Profile[]; readersOf: (path: string) => Profile[]; until: number } | undefined;

  constructor(host: PoolHost) {
    this.#host = host;
  }

  /** Ask again for each piece of work and do not keep it: the file may be replaced meanwhile. */
  memory(
    store: string,
    { profile, create = false }: { profile?: string | undefined; create?: boolean } = {},
  ): Memory {
    const path = this.#resolve(store);
    // A file that the profile does not read is opened by itself.
    const owner = profile !== undefined && this.#belongTogether(path, profile) ? profile : undefined;
    const open = this.#use(path, create, owner !== undefined);
    const known = open.memories.get(owner);
    if (known) return known;
    const { state, live, announce, models } = this.#host;
    const memory = new Memory({
      path,
      facts: open.facts,
      state,
      models,
      ...(owner !== undefined && this.#host.documentsOf(owner)),
    });
    memory.onChange(({ erased }) => {
      if (erased) this.#host.erased();
      announce(path);
    });
    open.memories.set(owner, memory);
    open.stops.push(() => memory.dropVectors());
    if (live && owner !== undefined) open.stops.push(watchDocuments(memory));
    return memory;
  }

  /** Keeps the store open, however many others are opened, until `work` ends. */
  async pinning<T>(store: string, work: () => T | Promise<T>): Promise<T> {
    const path = this.#resolve(store);
    this.#pinned.push(path);
    try {
      return await work();
    } finally {
      this.#pinned.splice(this.#pinned.indexOf(path), 1);
    }
  }

  /** For going through many stores: one that was not open is closed again at once. */
  async borrow<T>(store: string, use: (memory: Memory) => T | Promise<T>): Promise<T> {
    const path = this.#resolve(store);
    const wasOpen = this.#open.has(path);
    try {
      return await this.pinning(path, () => use(this.memory(path)));
    } finally {
      if (!wasOpen && !this.#pinned.includes(path)) await this.#close(path);
    }
  }

  /** Tells which profiles read a file. */
  storeReaders(): (path: string) => Profile[] {
    return this.#currentSettings().readersOf;
  }

  /** Call after writing config.yaml. */
  rereadSettings(): void {
    this.#settings = undefined;
  }

  async close(): Promise<void> {
    for (const path of this.#open.keys()) await this.#close(path);
  }

  /** The window names a store as we do, and resolving a path costs a system call for each folder in it. */
  #resolve(store: string): string {
    return this.#open.get(store)?.facts?.store.detached() === false ? store : canonicalPath(store);
  }

  #currentSettings(): { profiles: Profile[]; readersOf: (path: string) => Profile[] } {
    if (!this.#settings || performance.now() > this.#settings.until) {
      const profiles = this.#host.profiles();
      this.#settings = {
        profiles,
        readersOf: memo(storeReaders(profiles)),
        until: performance.now() + SETTINGS_MS,
      };
    }
    return this.#settings;
  }

  #belongTogether(path: string, profile: string): boolean {
    if (isSample(path)) return profile === SAMPLE_PROFILE;
    return this.#currentSettings()
      .readersOf(path)
      .some(({ name }) => name === profile);
  }

  #use(path: string, create: boolean, mayBeAbsent: boolean): Open {
    const profiles = this.#currentSettings().readersOf(path);
    let open = this.#open.get(path);
    const isAbsent = (): boolean => mayBeAbsent && !create && !existsSync(path);
    const isCurrent =
      open?.terms === termsOf(profiles) && (open.facts ? !open.facts.store.detached() : isAbsent());
    if (!open || !isCurrent) {
      void this.#close(path);
      const facts = isAbsent() ? undefined : this.#connect(path, profiles, create);
      const stops = facts && this.#host.live ? [watchStore(facts)] : [];
      open = { facts, terms: termsOf(profiles), memories: new Map(), stops };
    }
    if (open.facts) open.facts.profiles = profiles;
    this.#open.delete(path);
    this.#makeRoom();
    this.#open.set(path, open);
    return open;
  }

  #connect(path: string, profiles: Profile[], create: boolean): FactSource {
    if (create && profiles[0]) requireSoundConfig(profiles[0]);
    // A file that no profile reads counts its days as the selected profile does.
    const timezone = (profiles[0] ?? this.#currentSettings().profiles[0])?.timezone;
    return new FactSource(path, { create, profiles, timezone, state: this.#host.state });
  }

  #makeRoom(): void {
    for (const path of this.#open.keys()) {
      if (this.#open.size < MOST_OPEN) return;
      if (this.#pinned.includes(path)) continue;
      void this.#close(path);
      if (this.#host.live) setTimeout(this.#host.announce, REOPEN_MS, path).unref();
    }
  }

  async #close(path: string): Promise<void> {
    const { facts, stops = [] } = this.#open.get(path) ?? {};
    this.#open.delete(path);
    for (const stop of stops) stop();
    // At once, before any new connection: closing later could take away the new file's log.
    if (facts?.store.detached()) facts.store.close();
    await facts?.close();
  }
}
