import { statSync } from 'node:fs';
import type { PluginSettings, Profile } from '../../shared/hermes.ts';
import { canMerge, pluginState, withholdsNothing } from '../hermes/plugin-state.ts';
import { defaultSettings, requireSoundConfig } from '../hermes/profile.ts';
import type { State } from '../state/state.ts';
import {
  lastFactId,
  prepareForEdits,
  SMALL_STORE,
  Store,
  type StoreOptions,
  type Tx,
} from '../store/index.ts';
import { Derived, Feed, type Follower } from './feed.ts';
import { Forgetting } from './forget/forgetting.ts';
import { Listing } from './listing/listing.ts';
import { VersionTable } from './listing/version-table.ts';
import { Flagged } from './quarantine.ts';
import { RecallCounts } from './recall-counts.ts';
import { newIndex, PastIndex, PresentIndex } from './text-indexes.ts';

export interface MemoryOptions
  extends Pick<StoreOptions, 'create' | 'readOnly' | 'now' | 'lockWaitMs' | 'timezone'> {
  /** The profiles that read this file. The first one's settings and timezone apply. */
  profiles?: Profile[];
  state?: State;
}

/** One open store as the rest of the app uses it. Nothing is indexed until something asks. */
export class Memory {
  /** For reading. Write through `write`, or what is derived here falls behind. */
  readonly store: Store;
  readonly state: State | undefined;
  profiles: Profile[];

  readonly versions: Derived<VersionTable>;
  readonly present: Derived<PresentIndex>;
  readonly past: Derived<PastIndex>;
  readonly flagged: Derived<Flagged>;

  readonly listing = new Listing(this);
  readonly recalls = new RecallCounts(this);
  readonly forgetting: Forgetting;

  readonly #feed: Feed;
  readonly #defaults: PluginSettings;
  readonly #derived = new Map<unknown, Derived<Follower>>();
  readonly #listeners = new Set<() => void>();
  readonly #awaited = new Set<Derived<Follower>>();
  #warming: Promise<void> | undefined;

  constructor(path: string, { profiles = [], state, ...options }: MemoryOptions = {}) {
    this.profiles = profiles;
    this.state = state;
    this.#defaults = defaultSettings(path);
    const { defaultTrust, hrrDim } = this.settings;
    this.store = Store.open(path, { timezone: profiles[0]?.timezone, defaultTrust, hrrDim, ...options });
    this.#feed = new Feed(this.store);
    this.versions = new Derived(this.#feed, () => new VersionTable(this.store));
    this.present = new Derived(this.#feed, async () => new PresentIndex(await newIndex()));
    this.past = new Derived(this.#feed, async () => new PastIndex(await newIndex()));
    this.flagged = new Derived(this.#feed, () => new Flagged());
    this.forgetting = new Forgetting(this);
  }

  get settings(): PluginSettings {
    return this.profiles[0]?.settings ?? this.#defaults;
  }

  get bytes(): number {
    return statSync(this.store.path, { throwIfNoEntry: false })?.size ?? 0;
  }

  get isLarge(): boolean {
    return lastFactId(this.store) > SMALL_STORE;
  }

  /** Whether the agent's provider keeps screened facts out of recall. */
  get withholds(): boolean {
    return (
      this.store.layout.history && !this.profiles.some((profile) => withholdsNothing(pluginState(profile)))
    );
  }

  /** Whether a merge is safe: one merge locks plugin 0.12 to 0.18 out of the file. */
  get canMerge(): boolean {
    const plugins = this.profiles.map((profile) => pluginState(profile)).filter(({ copy }) => copy);
    return this.store.layout.has('fact_merges') && plugins.every(canMerge);
  }

  /** One transaction. Text comes in through the operations of writes.ts, which screen it. */
  async write<T>(work: (tx: Tx) => T, signal?: AbortSignal): Promise<T> {
    if (this.profiles[0]) requireSoundConfig(this.profiles[0]);
    const result = await this.store.write((tx) => {
      this.#feed.noteWrites();
      return work(tx);
    }, signal);
    this.#feed.deliverWrites();
    this.announce();
    return result;
  }

  /** A follower of another layer's own, made once for this store: `create` is itself the key. */
  derive<T extends Follower>(create: (memory: Memory) => T): Derived<T> {
    if (!this.#derived.has(create)) this.#derived.set(create, new Derived(this.#feed, () => create(this)));
    return this.#derived.get(create) as Derived<T>;
  }

  /** Builds it if need be, and brings it up to date with all that has been committed. */
  async current<T extends Follower>(derived: Derived<T>): Promise<T> {
    const follower = await derived.get();
    await this.sync();
    return follower;
  }

  /** Readies, one after another, what a person at the window is about to need. */
  warmUp(): void {
    this.#warming ??= (async () => {
      await this.versions.get();
      await this.present.get();
      if (this.isLarge) await this.listing.prepareSlider();
      if (!this.store.readOnly) await prepareForEdits(this.store);
      await this.past.get();
    })().catch(() => {});
  }

  sync(): Promise<void> {
    return this.#feed.sync();
  }

  onChange(listener: () => void): void {
    this.#listeners.add(listener);
  }

  /** Tells listeners that what they read is out of date. */
  announce(): void {
    for (const listener of this.#listeners) listener();
  }

  announceWhenBuilt(wanted: Derived<Follower>[]): void {
    for (const derived of wanted.filter((one) => !one.ready && !this.#awaited.has(one))) {
      this.#awaited.add(derived);
      // A failure is announced too: the next read meets it again and reports it.
      void derived
        .get()
        .catch(() => {})
        .then(() => this.announce());
    }
  }

  /** Takes erased text out of all that is held in RAM. */
  async afterErase(): Promise<void> {
    this.#feed.distrust();
    this.store.shortcuts.clear();
    await this.sync().catch(() => {});
    this.listing.forget();
    this.announce();
  }

  async close(): Promise<void> {
    if (!this.store.db.open) return;
    this.#listeners.clear();
    await this.recalls.flush();
    await this.forgetting.idle();
    this.store.close();
  }
}
