import type { AppEvent } from '../../shared/contract/index.ts';
import { isFailure } from '../../shared/failure.ts';
import type { Profile } from '../../shared/hermes.ts';
import type { NoteWriter } from '../../shared/notes.ts';
import { NOTE_FILES } from '../../shared/notes.ts';
import { SAMPLE_PROFILE } from '../../shared/sample.ts';
import { canonicalPath } from '../hermes/files.ts';
import { findRoot, selectedProfile } from '../hermes/homes.ts';
import { readProfile, readProfiles } from '../hermes/profile.ts';
import { parseIdentity, profilesOfStore, storePath } from '../hermes/store-paths.ts';
import type { Models } from '../index/meaning/models.ts';
import { Confirmations } from '../platform/confirmations.ts';
import { Jobs } from '../platform/jobs.ts';
import { State } from '../platform/state.ts';
import type { Documents } from '../sources/documents.ts';
import type { FactSource } from '../sources/facts/fact-source.ts';
import { LanceSource } from '../sources/lancedb/lance-source.ts';
import type { NotesContext } from '../sources/notes/context.ts';
import { NoteSource } from '../sources/notes/note-source.ts';
import { SkillSource } from '../sources/skills/skill-source.ts';
import type { Memory } from './memory.ts';
import { MemoryPool } from './memory-pool.ts';
import { ModelsInUse } from './models/in-use.ts';

/** What the host was started with: the global options of the command line. */
export interface EngineOptions {
  home?: string;
  profile?: string;
  db?: string;
  /** `PLATFORM:ID` */
  chat?: string;
  thread?: string;
}

/** What the use cases share. The window, the command and the tools each run on one. */
export class Engine {
  readonly options: EngineOptions;
  readonly state = new State();
  readonly emit: (event: AppEvent) => void;
  /** A window is listening, so what is open is watched. A command only reads what it is asked for. */
  readonly live: boolean;
  readonly jobs: Jobs;
  readonly confirmations = new Confirmations();
  readonly pool: MemoryPool;
  readonly modelsInUse = new ModelsInUse(this.state);
  /** Once it is built. */
  sampleHome: string | undefined;
  sampleState: State | undefined;
  readonly #kept = new Map<unknown, unknown>();
  readonly #closers: (() => unknown)[] = [];

  constructor(options: EngineOptions, emit?: (event: AppEvent) => void) {
    this.options = options;
    this.emit = emit ?? (() => {});
    this.live = emit !== undefined;
    this.jobs = new Jobs(this.emit);
    this.pool = new MemoryPool({
      state: this.state,
      live: this.live,
      models: () => this.models,
      erased: () => this.modelsInUse.forget(),
      profiles: () => this.profiles(),
      documentsOf: (name) => this.documentsOf(name),
      announce: (store) => this.emit({ type: 'stores.changed', store }),
    });
    this.onClose(() => this.modelsInUse.close());
    this.onClose(() => this.pool.close());
  }

  /** Null while they are off. Ask again for each piece of work. */
  get models(): Models | null {
    return this.modelsInUse.current;
  }

  /** The Hermes root, which need not exist. */
  get root(): string {
    return findRoot(this.options);
  }

  /** Read afresh. Without a name, the profile that the options select. */
  profile(name: string = selectedProfile(this.options)): Profile {
    if (name === SAMPLE_PROFILE && this.sampleHome)
      return { ...readProfile(this.sampleHome, 'default'), name };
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

  /** The selected profile; but a file given by `--db` alone follows the profile that reads it, if there is one. */
  selectedOwner(): Profile | null {
    const { db, home, profile } = this.options;
    if (db === undefined || home !== undefined || profile !== undefined) return this.profile();
    return profilesOfStore(this.profiles(), db)[0] ?? null;
  }

  /** The store that the options select: `--db`, else the file that the plugin would use. */
  selectedStore(): string {
    const { db, chat, thread } = this.options;
    return db === undefined ? storePath(this.profile(), parseIdentity(chat, thread)) : canonicalPath(db);
  }

  /** With a profile that reads the store, its notes and skills too. Ask again for each piece of work. */
  memory({
    store = this.selectedStore(),
    profile,
  }: {
    store?: string;
    profile?: string | undefined;
  } = {}): Memory {
    return this.pool.memory(store, { profile });
  }

  facts(store = this.selectedStore(), create = false): FactSource {
    return this.pool.memory(store, { create }).facts;
  }

  notesContext(profile: Profile, source: NoteWriter): NotesContext {
    return {
      profile,
      state: this.#stateOf(profile),
      facts: (path, create) => this.facts(path, create),
      source,
      identity: parseIdentity(this.options.chat, this.options.thread),
      now: Date.now,
    };
  }

  /** Every source of a profile but its facts. A new one is added here. */
  documentsOf(name: string): { profile: Profile; documents: Documents[] } {
    const profile = this.profile(name);
    const context = (): NotesContext => this.notesContext(this.profile(name), this.live ? 'app' : 'cli');
    const notes = NOTE_FILES.map((file) => new NoteSource(context, file));
    const state = this.#stateOf(profile);
    const rows = new LanceSource(profile, () => this.profile(name).provider, state, this.live);
    return { profile, documents: [...notes, new SkillSource(profile, state), rows] };
  }

  /** What a use case keeps between calls: `create` runs once, and is itself the key. */
  keep<T>(create: (engine: Engine) => T): T {
    if (!this.#kept.has(create)) this.#kept.set(create, create(this));
    return this.#kept.get(create) as T;
  }

  onClose(closer: () => unknown): void {
    this.#closers.push(closer);
  }

  async close(): Promise<void> {
    this.jobs.cancel();
    for (const closer of this.#closers.splice(0).reverse()) await closer();
  }

  /** What is noted about the sample goes when the sample does. */
  #stateOf({ name }: Profile): State {
    return (name === SAMPLE_PROFILE && this.sampleState) || this.state;
  }
}
