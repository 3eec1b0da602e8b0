import type { Profile } from '../../shared/hermes.ts';
import { canonicalPath } from '../hermes/files.ts';
import { requireSoundConfig } from '../hermes/profile.ts';
import { profilesOfStore } from '../hermes/store-paths.ts';
import { Memory } from '../memory/memory.ts';
import { watch } from '../memory/watch.ts';
import type { App } from './app.ts';

/** How long a reading of Hermes's settings serves before they are read again. */
const SETTINGS_MS = 1_000;

interface Open {
  memory: Memory;
  /** The settings that the connection was made with. */
  terms: string;
  stop?: () => void;
}

const termsOf = ([profile]: Profile[]): string =>
  JSON.stringify([profile?.timezone, profile?.settings.defaultTrust, profile?.settings.hrrDim]);

/** One Memory for each file. It is opened anew if the file was replaced or its settings have changed. */
export class OpenStores {
  readonly #app: App;
  readonly #open = new Map<string, Open>();
  readonly #readers = new Map<string, { profiles: Profile[]; until: number }>();

  constructor(app: App) {
    this.#app = app;
  }

  get(given: string, create: boolean): Memory {
    // The window names a store as we do, and resolving a path costs a system call for each folder in it.
    const known = this.#open.get(given)?.memory.store.detached() === false;
    const path = known ? given : canonicalPath(given);
    const profiles = this.#profilesOf(path);
    const open = this.#open.get(path);
    if (open && (known || !open.memory.store.detached()) && open.terms === termsOf(profiles)) {
      open.memory.profiles = profiles;
      return open.memory;
    }
    if (open) void this.#close(path, open);
    if (create && profiles[0]) requireSoundConfig(profiles[0]);
    // A file that no profile reads counts its days as the selected profile does.
    const timezone = (profiles[0] ?? this.#app.profiles()[0])?.timezone;
    const memory = new Memory(path, { create, profiles, timezone, state: this.#app.state });
    memory.onChange(() => this.#app.emit({ type: 'stores.changed', store: path }));
    this.#open.set(path, {
      memory,
      terms: termsOf(profiles),
      stop: this.#app.live ? watch(memory) : undefined,
    });
    return memory;
  }

  /** Call after writing config.yaml. */
  rereadSettings(): void {
    this.#readers.clear();
  }

  async close(): Promise<void> {
    for (const [path, open] of this.#open) await this.#close(path, open);
  }

  #profilesOf(path: string): Profile[] {
    const known = this.#readers.get(path);
    if (known && performance.now() < known.until) return known.profiles;
    const profiles = profilesOfStore(this.#app.profiles(), path);
    this.#readers.set(path, { profiles, until: performance.now() + SETTINGS_MS });
    return profiles;
  }

  #close(path: string, { memory, stop }: Open): Promise<void> {
    this.#open.delete(path);
    stop?.();
    // At once, before any new connection: closing later could take away the new file's log.
    if (memory.store.detached()) memory.store.close();
    return memory.close();
  }
}
