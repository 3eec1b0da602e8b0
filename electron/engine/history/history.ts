// The past of entries whose source keeps none. It is rebuilt from the agent's chats, and held in RAM only.

import type { EntryKind, Ref } from '../../../shared/entries.ts';
import { factIdOf, kindOfRef } from '../../../shared/entries.ts';
import type { Wording } from '../../../shared/facts.ts';
import { isFailure } from '../../../shared/failure.ts';
import type { Profile } from '../../../shared/hermes.ts';
import type { NoteFile } from '../../../shared/notes.ts';
import { ERASED } from '../../../shared/trace.ts';
import { WriteLog } from '../../hermes/chats/write-log.ts';
import { stateDbPath } from '../../hermes/state-db.ts';
import type { State } from '../../platform/state.ts';
import { DocumentSource, type Documents, newDocumentId } from '../../sources/documents.ts';
import type { FactSource } from '../../sources/facts/fact-source.ts';
import { readRecords } from '../../sources/facts/store/index.ts';
import { Ledger } from '../../sources/forgotten.ts';
import { noteRef } from '../../sources/notes/read-notes.ts';
import type { EntryRecord, Follower, ListedSource } from '../../sources/source.ts';
import { currentOf } from '../../sources/source.ts';
import { memo } from '../../text/memo.ts';
import type { Line } from './lines.ts';
import type { Rebuilt } from './rebuild.ts';
import { contentOf, wordingsIn } from './wordings.ts';

/** A state.db of this size is read in the blink of an eye. */
const QUICK_BYTES = 4 * 2 ** 20;

export interface PastEntry {
  kind: EntryKind;
  ref: Ref;
  /** The number under which followers know it. */
  id: number;
  /** A note's file, or a skill's name. */
  place: string;
  /** Oldest first, numbered from 1, and never empty. */
  versions: Wording[];
  /** The same, with exact times, and notes with their tags. */
  line: Line;
}

/** What some entries have said. */
export interface Past {
  /** Of the notes and facts. */
  texts: string[];
  /** Keeps the wordings of those that have gone out of all history. */
  done(gone: Ref[]): void;
}

interface HistoryParts {
  profile?: Profile | undefined;
  state?: State | undefined;
  facts?: FactSource | undefined;
  documents: Documents[];
  /** The history has changed. */
  announce(): void;
}

const isSame = (a: Line, b: Line): boolean =>
  a.length === b.length &&
  a.every((ours, at) => {
    const theirs = b[at];
    return (
      ours.text === theirs?.text &&
      (['start', 'end'] as const).every(
        (side) =>
          ours[side]?.at === theirs[side]?.at &&
          ours[side]?.after === theirs[side]?.after &&
          ours[side]?.by?.sessionId === theirs[side]?.by?.sessionId,
      )
    );
  });

/** Nothing is read until `load` is called. */
export class History {
  /** Why the chats could not be read. What is known stays as it was. */
  problem: string | null = null;
  readonly #parts: HistoryParts;
  readonly #profile: Profile | undefined;
  readonly #log: WriteLog | undefined;
  /** The earlier wordings of what was forgotten. */
  readonly #ledger: Ledger | undefined;
  readonly #followers = new Set<Follower>();
  #entries = new Map<number, PastEntry>();
  #byRef = new Map<Ref, PastEntry>();
  #loaded = false;
  #stale = true;
  #storeVersion: number | undefined;
  #forgotten = { count: 0, has: (_text: string): boolean => false };
  #turn: Promise<void> = Promise.resolve();
  #queued: Promise<void> | undefined;

  constructor(parts: HistoryParts) {
    this.#parts = parts;
    this.#profile = parts.profile ?? parts.facts?.profiles[0];
    const home = this.#profile?.home;
    this.#log = home === undefined ? undefined : new WriteLog(home);
    this.#ledger = home === undefined ? undefined : parts.state && new Ledger(parts.state, stateDbPath(home));
  }

  /** As of the last `load` or `sync`, like `find`. */
  get entries(): PastEntry[] {
    return [...this.#entries.values()];
  }

  /** Whether there are chats, and something that only they can tell the past of. */
  get isAvailable(): boolean {
    return (this.#parts.documents.length > 0 || this.#facts !== undefined) && Boolean(this.#log?.bytes);
  }

  get isLoaded(): boolean {
    return this.#loaded;
  }

  get isQuick(): boolean {
    return (this.#log?.bytes ?? 0) <= QUICK_BYTES;
  }

  /** By its number or its ref. A note is also found by the ref of any earlier wording. */
  find(key: Ref | number): PastEntry | undefined {
    if (typeof key === 'number') return this.#entries.get(key);
    const [profile, { state }] = [this.#profile, this.#parts];
    const known = this.#byRef.get(key);
    if (known || !profile || !state || !key.startsWith('note:')) return known;
    return this.entries
      .reverse()
      .find(
        ({ kind, place, line }) =>
          kind === 'note' &&
          line.some(
            ({ text }) => noteRef({ state, profile }, { place: place as NoteFile, entry: text }) === key,
          ),
      );
  }

  /** Brings it up to date with the chats and with the sources, which must be up to date themselves. */
  load(): Promise<void> {
    this.#queued ??= this.#turn.then(() => {
      this.#queued = undefined;
      return this.#refresh();
    });
    this.#turn = this.#queued.catch(() => {});
    return this.#queued;
  }

  /** It does not wait for a first `load`. */
  async sync(): Promise<void> {
    if (this.#loaded) await this.load();
  }

  /** Whether a text is, or has as a sentence, any wording of something forgotten. It needs no `load`. */
  forgottenTest(): (text: string) => boolean {
    this.#lookAtForgotten();
    return this.#forgotten.has;
  }

  /** A source has changed. */
  invalidate(erased: boolean): void {
    this.#stale = true;
    if (erased && this.#loaded && this.#countForgotten() !== this.#forgotten.count) this.#log?.clear();
  }

  /** Forgetting an entry forgets what it said before. Call it before they go. */
  async forgetting(refs: Ref[]): Promise<Past> {
    if (this.#facts || refs.some((ref) => factIdOf(ref) === undefined)) await this.load();
    const entries = refs.map((ref) => ({ ref, versions: this.find(ref)?.versions ?? [] }));
    const textsOf = (some: typeof entries): string[] =>
      some.flatMap(({ versions }) => versions.map(({ content }) => content));
    return {
      texts: textsOf(entries.filter(({ ref }) => kindOfRef(ref) !== 'skill')),
      done: (gone) => this.#ledger?.add(textsOf(entries.filter(({ ref }) => gone.includes(ref)))),
    };
  }

  /** Returns what to tell of each entry in place of `follower`, which then hears of their past too. */
  feed(follower: Follower): Follower {
    this.#followers.add(follower);
    for (const { id } of this.#entries.values()) follower.update(id, this.recordOf(id));
    return { update: (id, record) => follower.update(id, this.#withPast(id, record)) };
  }

  /** An entry as such a follower knows it. */
  recordOf(id: number): EntryRecord | undefined {
    const { facts, documents } = this.#parts;
    if (id >= 0) return this.#withPast(id, facts && readRecords(facts.store, id, id)[0]);
    return this.#withPast(id, documents.map((source) => source.recordOf(id)).find(Boolean));
  }

  /** A store's own history wins. */
  get #facts(): FactSource | undefined {
    const { facts } = this.#parts;
    return facts?.store.layout.history ? undefined : facts;
  }

  /** The current version keeps the seq that its source gives it, since edits name it by that. */
  #withPast(id: number, record: EntryRecord | undefined): EntryRecord | undefined {
    const entry = this.#entries.get(id);
    const own = currentOf(record);
    // The source is ahead, and the next refresh will tell followers.
    if (!entry || own?.content !== currentOf(entry)?.content) return record;
    const factId = factIdOf(entry.ref);
    const versions = entry.versions.map((version) => ({
      ...version,
      ...(factId !== undefined && { factId, category: own?.category ?? 'general' }),
      ...(version.status === 'current' && own ? { seq: own.seq, tags: own.tags } : { seq: version.seq + 1 }),
    }));
    return { kind: entry.kind, fact: null, merge: null, ...record, versions };
  }

  get #sources(): ListedSource[] {
    const { facts, documents } = this.#parts;
    return [...documents.filter((source) => source instanceof DocumentSource), ...(facts ? [facts] : [])];
  }

  #countForgotten(): number {
    return this.#sources.reduce((sum, source) => sum + source.forgottenCount(), this.#ledger?.size ?? 0);
  }

  #lookAtForgotten(): void {
    const count = this.#countForgotten();
    if (count === this.#forgotten.count) return;
    const sources = this.#sources.filter((source) => source.forgottenCount() > 0);
    const isForgotten = (text: string): boolean =>
      Boolean(this.#ledger?.when(text)) || sources.some((source) => source.wasForgotten(text));
    // Only hashes are left of what was forgotten, so it is looked for as a whole and sentence by sentence.
    const has = memo((text) => [...new Set([text, ...text.split(/(?<=[.!?;])\s+|\n+/)])].some(isForgotten));
    [this.#forgotten, this.#stale] = [{ count, has }, true];
  }

  async #refresh(): Promise<void> {
    const [log, profile, { state, documents }] = [this.#log, this.#profile, this.#parts];
    if (!log || !profile || (!this.isAvailable && this.#entries.size === 0)) {
      this.#loaded = true;
      return;
    }
    const { rebuild } = await import('./rebuild.ts');
    try {
      if (await log.update()) this.#stale = true;
      this.problem = null;
    } catch (error) {
      if (!isFailure(error)) throw error;
      [this.problem, this.#stale] = [error.message, true];
    }
    this.#loaded = true;
    this.#lookAtForgotten();
    const storeVersion = this.#facts?.store.dataVersion();
    if (!this.#stale && storeVersion === this.#storeVersion) return;
    const rebuilt = rebuild(log, { profile, state, documents, facts: this.#facts });
    [this.#stale, this.#storeVersion] = [false, storeVersion];
    this.#adopt(rebuilt, profile);
  }

  /** What came before a forgotten wording is likely to say the same, so it goes too. */
  #unforgotten({ kind, line }: Rebuilt): Line {
    const isGone = (text: string): boolean =>
      text.includes(ERASED) || this.#forgotten.has(contentOf(kind, text));
    const last = line.map(({ text }) => isGone(text)).lastIndexOf(true);
    const [first, ...rest] = line.filter(({ end }, at) => at > last || !end);
    if (!first) return [];
    const replacedOne = line[line.indexOf(first) - 1]?.end === first.start;
    return [replacedOne ? { ...first, afterGap: true } : first, ...rest];
  }

  #adopt(rebuilt: Rebuilt[], { timezone }: Profile): void {
    const [before, beforeByRef] = [this.#entries, this.#byRef];
    const wordingsOf = wordingsIn(timezone);
    [this.#entries, this.#byRef] = [new Map(), new Map()];
    // Of two that end in the same words, the one that is there has the ref.
    const gone = rebuilt.filter(({ id }) => id === undefined);
    for (const one of [...rebuilt.filter(({ id }) => id !== undefined), ...gone]) {
      const [{ kind, place }, line] = [one, this.#unforgotten(one)];
      if (line.length === 0) continue;
      let { ref } = one;
      while (this.#byRef.has(ref) && this.#parts.state)
        ref = `${kind}:${this.#parts.state.hash(ref).slice(0, 16)}`;
      const known = beforeByRef.get(ref);
      const id = one.id ?? (known && !currentOf(known) ? known.id : newDocumentId());
      const isKnown = known?.id === id && isSame(known.line, line);
      const entry = isKnown ? known : { kind, ref, id, place, line, versions: wordingsOf(kind, line) };
      this.#entries.set(id, entry);
      this.#byRef.set(ref, entry);
    }
    const changed = [...new Set([...before.keys(), ...this.#entries.keys()])].filter(
      (id) => before.get(id) !== this.#entries.get(id),
    );
    for (const id of this.#followers.size > 0 ? changed : []) {
      const record = this.recordOf(id);
      for (const follower of this.#followers) follower.update(id, record);
    }
    if (changed.length > 0) this.#parts.announce();
  }
}
