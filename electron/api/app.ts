import type { AppEvent } from '../../shared/contract/index.ts';
import { isFailure } from '../../shared/failure.ts';
import type { Profile } from '../../shared/hermes.ts';
import { canonicalPath } from '../hermes/files.ts';
import { findRoot, selectedProfile } from '../hermes/homes.ts';
import { readProfile, readProfiles } from '../hermes/profile.ts';
import { parseIdentity, storePath } from '../hermes/store-paths.ts';
import type { Work } from '../isolate/run-task.ts';
import type { Memory } from '../memory/memory.ts';
import { State } from '../state/state.ts';
import { OpenStores } from './open-stores.ts';

/** What the host was started with: the global options of the command line. */
export interface AppOptions {
  home?: string;
  profile?: string;
  db?: string;
  /** `PLATFORM:ID` */
  chat?: string;
  thread?: string;
}

/** What handlers share. */
export class App {
  readonly options: AppOptions;
  readonly state = new State();
  readonly emit: (event: AppEvent) => void;
  /** A window is listening, so open stores are watched. A command only reads what it is asked for. */
  readonly live: boolean;
  readonly stores = new OpenStores(this);
  readonly #jobs = new Map<string, AbortController>();
  readonly #closers: (() => unknown)[] = [];

  constructor(options: AppOptions, emit?: (event: AppEvent) => void) {
    this.options = options;
    this.emit = emit ?? (() => {});
    this.live = emit !== undefined;
    this.onClose(() => this.stores.close());
  }

  /** The Hermes root, which need not exist. */
  get root(): string {
    return findRoot(this.options);
  }

  /** Read afresh. Without a name, the profile that the options select. */
  profile(name: string = selectedProfile(this.options)): Profile {
    return readProfile(this.root, name);
  }

  /** Every profile, the selected one first. */
  profiles(): Profile[] {
    const profiles = readProfiles(this.root);
    try {
      const selected = this.profile();
      return [selected, ...profiles.filter(({ name }) => name !== selected.name)];
    } catch (error) {
      // A stale `active_profile` must not stand in the way of a store that was named by its path.
      if (isFailure(error, 'not_found') && this.options.profile === undefined) return profiles;
      throw error;
    }
  }

  /** The store that the options select: `--db`, else the file that the plugin would use. */
  selectedStore(): string {
    const { db, chat, thread } = this.options;
    return db === undefined ? storePath(this.profile(), parseIdentity(chat, thread)) : canonicalPath(db);
  }

  /** Ask again for each piece of work and do not keep it: the file may be replaced meanwhile. */
  memory(path: string = this.selectedStore(), { create = false } = {}): Memory {
    return this.stores.get(path, create);
  }

  /** Runs long work so that the caller can follow and cancel it by its `job` id. */
  async job<T>(job: string | undefined, run: (work: Work) => Promise<T>): Promise<T> {
    if (!job) return run({});
    const controller = new AbortController();
    this.#jobs.set(job, controller);
    try {
      return await run({
        signal: controller.signal,
        progress: (progress) => this.emit({ type: 'jobs.progress', job, ...progress }),
      });
    } finally {
      this.#jobs.delete(job);
    }
  }

  cancel(job: string): void {
    this.#jobs.get(job)?.abort();
  }

  onClose(closer: () => unknown): void {
    this.#closers.push(closer);
  }

  async close(): Promise<void> {
    for (const controller of this.#jobs.values()) controller.abort();
    for (const closer of this.#closers.splice(0).reverse()) await closer();
  }
}
