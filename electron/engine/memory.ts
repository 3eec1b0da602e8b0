import type { Day } from '../../shared/days.ts';
import { localDay } from '../../shared/days.ts';
import type { Ref } from '../../shared/entries.ts';
import { factIdOf, factRef, kindOfRef } from '../../shared/entries.ts';
import type { Clock, Wording } from '../../shared/facts.ts';
import { Failure } from '../../shared/failure.ts';
import type { Withholding } from '../../shared/findings.ts';
import type { PluginSettings, Profile } from '../../shared/hermes.ts';
import { defaultSettings } from '../hermes/profile.ts';
import type { Models } from '../index/meaning/models.ts';
import { VersionTable } from '../index/version-table.ts';
import { newIndex, PartIndex, PastIndex, PresentIndex } from '../index/word-indexes.ts';
import type { Work } from '../platform/jobs.ts';
import type { State } from '../platform/state.ts';
import { yieldEvery } from '../platform/yield-every.ts';
import type { DocumentEntry, Numbered } from '../sources/documents.ts';
import { DocumentSource, Documents } from '../sources/documents.ts';
import { FactSource } from '../sources/facts/fact-source.ts';
import { isNote } from '../sources/notes/note-source.ts';
import type { Feed, Follower, ListedSource, Snapshot } from '../sources/source.ts';
import { Derived } from './derived.ts';
import { History } from './history/history.ts';
import { Meaning } from './meaning.ts';

export const noSuchEntry = (ref: Ref): Failure =>
  new Failure('not_found', `There is no such ${kindOfRef(ref)}. It may have been changed or removed.`);

export interface MemoryParts {
  /** Where its facts are, or would be. */
  path: string;
  facts?: FactSource | undefined;
  /** Whose notes and skills `documents` are. */
  profile?: Profile | undefined;
  documents?: Documents[];
  state?: State | undefined;
  /** Asked each time, as they can be turned on and off. */
  models?: (() => Models | null) | undefined;
}

/** What one agent remembers, from all its sources. Nothing is indexed until something asks. */
export class Memory {
  readonly path: string;
  readonly profile: Profile | undefined;
  readonly state: State | undefined;
  readonly documents: Documents[];
  readonly history: History;
  readonly versions: Derived<VersionTable>;
  readonly present = new Derived(async () => new PresentIndex(await newIndex(this.#snapshot?.only?.unread)));
  readonly past = new Derived(
    async () => new PastIndex(await newIndex()),
    (index) => this.history.feed(index),
  );
  readonly parts = new Derived(async () => new PartIndex(await newIndex()));
  readonly #parts: MemoryParts;
  readonly #feeds: Feed[];
  readonly #snapshot: Snapshot | undefined;
  readonly #kept = new Map<unknown, unknown>();
  readonly #listeners = new Set<(change: { erased: boolean }) => void>();
  readonly #awaited = new Set<Derived<Follower>>();
  #meaning: Meaning | undefined;

  constructor(parts: MemoryParts, snapshot?: Snapshot) {
    const { path, facts, profile, state, documents = [] } = parts;
    [this.path, this.profile, this.state, this.documents] = [path, profile, state, documents];
    this.#parts = parts;
    this.#feeds = [...documents, ...(facts ? [facts] : [])];
    this.#snapshot = snapshot;
    const clocks: Clock[] = snapshot?.past === false ? [] : ['held', 'believed'];
    this.versions = new Derived(
      () => new VersionTable({ timezone: this.timezone, defaultTrust: this.settings.defaultTrust, clocks }),
      (table) => this.history.feed(table),
    );
    this.history = new History({ profile, state, facts, documents, announce: () => this.announce() });
    for (const feed of snapshot ? [] : this.#feeds) {
      feed.onChange(({ erased }) => {
        this.history.invalidate(erased);
        this.announce(erased);
      });
    }
  }

  /** For searching entries that are in hand already. */
  static of(documents: DocumentEntry[], models?: MemoryParts['models']): Memory {
    const all = new Documents({
      stamp: () => 'fixed',
      read: () => ({ documents, unreadable: [] }),
      timezone: 'UTC',
    });
    return new Memory({ path: '', documents: [all], models }, { past: false });
  }

  /** The same for a command that asks once: it is read in one quick pass, and never brought up to date. */
  snapshot(options: Snapshot): Memory {
    return new Memory(this.#parts, options);
  }

  get isSnapshot(): boolean {
    return this.#snapshot !== undefined;
  }

  /** False while the agent has stored no fact, so that there is no file. */
  get hasFacts(): boolean {
    return this.#parts.facts !== undefined;
  }

  get facts(): FactSource {
    if (this.#parts.facts) return this.#parts.facts;
    throw new Failure('missing', `There is no memory store at ${this.path}: the file does not exist.`);
  }

  get settings(): PluginSettings {
    return this.#parts.facts?.settings ?? this.profile?.settings ?? defaultSettings(this.path);
  }

  get timezone(): string {
    return this.#parts.facts?.store.timezone ?? this.profile?.timezone ?? 'UTC';
  }

  get now(): Date {
    return this.#parts.facts?.store.now() ?? new Date();
  }

  get today(): Day {
    return localDay(this.now, this.timezone);
  }

  get isPartial(): boolean {
    return this.#snapshot?.only !== undefined;
  }

  get isLarge(): boolean {
    return this.#parts.facts?.isLarge ?? false;
  }

  /** What keeps screened facts out of recall. It never does so with a note or a skill. */
  get withholds(): Withholding {
    return this.#parts.facts?.withholds ?? false;
  }

  /** The models, and this memory's vectors. Null while models are off. */
  get meaning(): Meaning | null {
    const models = this.#parts.models?.() ?? null;
    if (this.#meaning?.models !== models) this.dropVectors();
    if (models) this.#meaning ??= new Meaning(models, this);
    return this.#meaning ?? null;
  }

  dropVectors(): void {
    this.#meaning?.stop();
    this.#meaning = undefined;
  }

  get sources(): ListedSource[] {
    return this.#feeds.filter((feed) => feed instanceof DocumentSource || feed instanceof FactSource);
  }

  sourceOf(ref: Ref): ListedSource {
    if (factIdOf(ref) !== undefined) return this.facts;
    const source = this.documents.find((documents) => documents.find(ref));
    if (source instanceof DocumentSource) return source;
    const [unreadable] = this.documents.flatMap((documents) => documents.unreadable);
    throw unreadable
      ? new Failure('not_found', `There is no such ${kindOfRef(ref)} in what could be read. ${unreadable}`)
      : noSuchEntry(ref);
  }

  /** Any entry but a fact of the store, by its ref or by the number under which followers know it. */
  document(key: Ref | number): (Numbered & { wording: Wording }) | undefined {
    for (const documents of this.documents) {
      const document = documents.find(key);
      if (document) return { ...document, wording: documents.wordingOf(document) };
    }
    return undefined;
  }

  /** Of the number under which followers know an entry. */
  refOf(id: number): Ref {
    return id < 0 ? (this.document(id)?.ref ?? this.history.find(id)?.ref ?? '') : factRef(id);
  }

  /** For the number of each note that is also kept as a fact, that fact's. */
  mirrors(): Map<number, number> {
    const notes = this.documents.flatMap(({ all }) => all).filter(isNote);
    const { facts } = this.#parts;
    const mirrors = new Map<number, number>();
    if (!facts || notes.length === 0) return mirrors;
    facts.store.read(() => {
      for (const { id, entry } of notes) {
        const mirror = facts.mirrorOf(entry);
        if (mirror) mirrors.set(id, mirror.factId);
      }
    });
    return mirrors;
  }

  /** The numbers of the entries that only repeat a note, as its provider copied it: mirrors, and LanceDB rows. */
  copiesOfNotes(): Set<number> {
    const all = this.documents.flatMap(({ all }) => all);
    const notes = new Set(all.filter(isNote).flatMap(({ entry, content }) => [entry, content]));
    const rows = all.filter(({ kind, content }) => kind === 'row' && notes.has(content.trim()));
    return new Set([...this.mirrors().values(), ...rows.map(({ id }) => id)]);
  }

  /** What a use case keeps for this memory: `create` runs once, and is itself the key. */
  keep<T>(create: (memory: Memory) => T): T {
    if (!this.#kept.has(create)) this.#kept.set(create, create(this));
    return this.#kept.get(create) as T;
  }

  build(wanted: Derived<Follower>[], work: Work = {}): Promise<void> {
    return Derived.build(wanted, (follower, shared) => this.#follow(follower, shared), work);
  }

  /** Builds it if need be, and brings it up to date with all that has been written. */
  async current<T extends Follower>(derived: Derived<T>, work?: Work): Promise<T> {
    await this.build([derived], work);
    await this.sync();
    return derived.ready as T;
  }

  /** `hurried` leaves other programs' latest writes to the store for the watcher to find. */
  async sync(hurried = false): Promise<void> {
    if (this.#snapshot) return;
    await this.syncDocuments();
    if (hurried) this.#parts.facts?.syncOwnWrites();
    else await this.#parts.facts?.sync();
    await this.history.sync();
  }

  /** The rebuilt history, up to date. The first call reads the chats. */
  async loadHistory(): Promise<History> {
    await this.syncDocuments();
    await this.history.load();
    return this.history;
  }

  async syncDocuments(): Promise<void> {
    for (const documents of this.documents) await documents.sync();
  }

  onChange(listener: (change: { erased: boolean }) => void): void {
    this.#listeners.add(listener);
  }

  /** Tells listeners that what they read is out of date. */
  announce(erased = false): void {
    for (const listener of this.#listeners) listener({ erased });
  }

  announceWhenBuilt(wanted: Derived<Follower>[]): void {
    for (const derived of wanted.filter((one) => !one.ready && !this.#awaited.has(one))) {
      this.#awaited.add(derived);
      // A failure is announced too: the next read meets it again and reports it.
      void this.build([derived])
        .catch(() => {})
        .then(() => this.announce());
    }
  }

  async #follow(follower: Follower, work: Work): Promise<void> {
    const pause = yieldEvery(work.signal);
    try {
      // A source that is read by another program has nothing to list until then.
      for (const documents of this.documents) await documents.sync();
      for (const feed of this.#feeds) {
        if (!this.#snapshot) await feed.follow(follower, work);
        else
          for (const [id, record] of feed.list(this.#snapshot)) {
            follower.update(id, record);
            const paused = pause();
            if (paused) await paused;
          }
      }
    } catch (error) {
      for (const feed of this.#feeds) feed.unfollow(follower);
      throw error;
    }
  }
}
