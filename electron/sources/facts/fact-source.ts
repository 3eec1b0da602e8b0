import { statSync } from 'node:fs';
import type { Edit } from '../../../shared/contract/facts.ts';
import type { EntryDraft } from '../../../shared/contract/memory.ts';
import type { Ref } from '../../../shared/entries.ts';
import { factIdOf, factIdsOf } from '../../../shared/entries.ts';
import type { Fact, ForgottenBefore } from '../../../shared/facts.ts';
import { Failure } from '../../../shared/failure.ts';
import type { Withholding } from '../../../shared/findings.ts';
import type { PluginSettings, Profile } from '../../../shared/hermes.ts';
import { canonicalPath } from '../../hermes/files.ts';
import { canMerge, pluginState } from '../../hermes/plugin-state.ts';
import { defaultSettings, requireSoundConfig } from '../../hermes/profile.ts';
import { withholdingOf } from '../../hermes/reach.ts';
import type { Work } from '../../platform/jobs.ts';
import type { State } from '../../platform/state.ts';
import { Ledger } from '../forgotten.ts';
import type { Cut, EntryRecord, Erased, EraseOptions, Follower, ListedSource, Snapshot } from '../source.ts';
import { currentOf, cutsOf } from '../source.ts';
import * as edits from './edits.ts';
import { StoreFeed } from './feed.ts';
import { planDigest } from './forget/erase.ts';
import { Forgetting } from './forget/forgetting.ts';
import { readFactMatch } from './found-facts.ts';
import { currentJournal } from './journal.ts';
import { RecallCounts } from './recall-counts.ts';
import { recordsOf } from './store/batches.ts';
import { rebuildIndexes } from './store/erase.ts';
import type { StoreOptions, Tx } from './store/index.ts';
import {
  eachRecord,
  factWithText,
  lastFactId,
  planForget,
  readHistory,
  readRecords,
  readTombstones,
  SMALL_STORE,
  Store,
} from './store/index.ts';
import { withChanges } from './store/snapshots.ts';

export interface FactSourceOptions
  extends Pick<StoreOptions, 'create' | 'readOnly' | 'now' | 'lockWaitMs' | 'timezone'> {
  /** The profiles that read this file. The first one's settings and timezone apply. */
  profiles?: Profile[];
  state?: State;
}

/** One open `memory_store.db`. */
export class FactSource implements ListedSource {
  /** For reading. Write through `write`, or followers fall behind. */
  readonly store: Store;
  profiles: Profile[];
  readonly recalls: RecallCounts;
  readonly forgetting: Forgetting;
  readonly #feed: StoreFeed;
  readonly #ledger: Ledger | undefined;
  readonly #defaults: PluginSettings;
  readonly #listeners = new Set<(change: { erased: boolean }) => void>();

  constructor(path: string, { profiles = [], state, ...options }: FactSourceOptions = {}) {
    this.profiles = profiles;
    this.#defaults = defaultSettings(path);
    const ledger = state && new Ledger(state, canonicalPath(path));
    const { defaultTrust, hrrDim } = this.settings;
    this.store = Store.open(path, {
      timezone: profiles[0]?.timezone,
      defaultTrust,
      hrrDim,
      ledger,
      ...options,
    });
    this.#ledger = ledger;
    this.#feed = new StoreFeed(this.store);
    this.recalls = new RecallCounts(this);
    this.forgetting = new Forgetting(this.store, { state, ledger, afterErase: () => this.#afterErase() });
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

  /** What keeps screened facts out of recall. */
  get withholds(): Withholding {
    return withholdingOf(this.profiles, this.store.layout.history);
  }

  /** Whether a merge is safe: one merge locks plugin 0.12 to 0.18 out of the file. */
  get canMerge(): boolean {
    const plugins = this.profiles.map((profile) => pluginState(profile)).filter(({ copy }) => copy);
    return this.store.layout.has('fact_merges') && plugins.every(canMerge);
  }

  *list({ past, only }: Snapshot): Generator<[number, EntryRecord]> {
    const records = only ? recordsOf(this.store, only.factIds) : eachRecord(this.store, { past });
    for (const record of records) yield [record.factId, record];
  }

  follow(follower: Follower, work: Work): Promise<void> {
    return this.#feed.follow(follower, work);
  }

  unfollow(follower: Follower): void {
    this.#feed.unfollow(follower);
  }

  sync(): Promise<void> {
    return this.#feed.sync();
  }

  /** The quick part of `sync`, which leaves other programs' writes for later. */
  syncOwnWrites(): void {
    this.#feed.deliverWrites();
  }

  onChange(listener: (change: { erased: boolean }) => void): void {
    this.#listeners.add(listener);
  }

  /** Tells listeners that what they read is out of date. */
  announce(erased = false): void {
    for (const listener of this.#listeners) listener({ erased });
  }

  /** One transaction. Text comes in through the operations of writes.ts, which screen it. */
  async write<T>(work: (tx: Tx) => T, signal?: AbortSignal): Promise<T> {
    if (this.profiles[0]) requireSoundConfig(this.profiles[0]);
    const journal = currentJournal();
    const changed = (): unknown => journal && this.store.sql.value('SELECT total_changes()');
    const { result, changes } = await this.store.write((tx) => {
      this.#feed.noteWrites();
      const before = changed();
      const [result, changes] = journal?.keepsRows ? withChanges(tx, work) : [work(tx), []];
      return { result, changes: changed() === before ? undefined : changes };
    }, signal);
    if (changes) journal?.addRows(this.store.path, changes);
    this.announce();
    return result;
  }

  edit(ref: Ref, revision: string, draft: EntryDraft): Promise<Edit> {
    return this.write((tx) => edits.save(tx, { factId: factIdOf(ref) ?? 0, revision }, draft));
  }

  /** The fact that is a note's copy. The plugin says which are; the bundled provider copies every note and says nothing. */
  mirrorOf(entry: string): Fact | undefined {
    return this.store.read(() => {
      const fact = factWithText(this.store, entry);
      if (!fact || this.settings.mirrorMemoryWrites) return fact;
      const via = currentOf(readRecords(this.store, fact.factId, fact.factId)[0])?.source.via;
      return via === 'mirror' || via === 'legacy' ? fact : undefined;
    });
  }

  wasForgotten(text: string): ForgottenBefore | undefined {
    return this.store.wasForgotten(text);
  }

  forgottenCount(): number {
    return readTombstones(this.store).reduce((sum, { wordings }) => sum + wordings, this.#ledger?.size ?? 0);
  }

  planErasure(refs: Ref[]): Cut[] {
    return this.store.read(() => factIdsOf(refs).map((factId) => readFactMatch(this.store.db, factId)));
  }

  async erase(cuts: Cut[], { evenIfChanged, ...work }: EraseOptions): Promise<Erased> {
    if (cutsOf(cuts, 'leftovers').length > 0) {
      await this.write(rebuildIndexes);
      if ((await this.forgetting.scrub()) === 'done') return { count: 1 };
      throw new Failure('busy', 'Another program is reading it, so its scrub is pending.');
    }
    const { factIds, expect } = this.store.read(() => {
      const factIds = cutsOf(cuts, 'fact')
        .filter(({ factId, wordings }) => evenIfChanged || this.#saysOnly(factId, wordings))
        .map(({ factId }) => factId);
      return { factIds, expect: evenIfChanged ? undefined : planDigest(planForget(this.store, factIds)) };
    });
    if (factIds.length === 0) return { count: 0 };
    return { count: factIds.length, receipt: await this.forgetting.forget(factIds, work, expect) };
  }

  async close(): Promise<void> {
    if (!this.store.db.open) return;
    this.#listeners.clear();
    await this.recalls.flush();
    await this.forgetting.idle();
    this.store.close();
  }

  /** True too of a fact that is forgotten already, as a copy is with the fact that it was merged into. */
  #saysOnly(factId: number, wordings: string[]): boolean {
    const history = readHistory(this.store, factId);
    const copies =
      history?.mergedFrom.flatMap(({ fromFactId }) => readHistory(this.store, fromFactId) ?? []) ?? [];
    return (
      history !== undefined &&
      [history, ...copies].every(({ versions }) =>
        versions.every(({ content }) => !content || wordings.includes(content)),
      )
    );
  }

  /** Takes erased text out of all that is held in RAM. */
  async #afterErase(): Promise<void> {
    this.#feed.distrust();
    this.store.writeCache.clear();
    await this.sync().catch(() => {});
    this.announce(true);
  }
}
