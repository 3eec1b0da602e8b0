// Entries that are few and keep no history, such as notes, skills and LanceDB rows. They are held in RAM whole.

import type { Edited, EntryDraft, UndoStep } from '../../shared/contract/memory.ts';
import { localDay, toTimestamp } from '../../shared/days.ts';
import type { EntryKind, Ref } from '../../shared/entries.ts';
import type { ForgottenBefore, Provenance, Span, Wording } from '../../shared/facts.ts';
import { Failure } from '../../shared/failure.ts';
import type { Finding } from '../../shared/findings.ts';
import { digest } from '../platform/confirmations.ts';
import { plainWords } from '../text/fingerprints.ts';
import type { Ledger } from './forgotten.ts';
import type {
  Cut,
  EntryRecord,
  Erased,
  EraseOptions,
  Feed,
  Follower,
  Leaving,
  ListedSource,
} from './source.ts';

export interface DocumentEntry {
  ref: Ref;
  kind: EntryKind;
  content: string;
  /** A note's file, or a skill's name. */
  place: string;
  path: string;
  /** When it is known to have been there, in milliseconds since 1970. */
  writtenAt: number;
  /** What it is found by. The first stands for it in a list. */
  parts: Span[];
  findings(): Finding[];
  otherFiles?: string[];
  /** Other words that it is found by. */
  tags?: string;
  /** The short form that the agent is sent in its place. */
  abstract?: string | undefined;
}

export interface Numbered extends DocumentEntry {
  id: number;
}

export const revisionOfDocument = ({ content }: Pick<DocumentEntry, 'content'>): string => digest(content);

/** A shorter abstract is a label, such as "Diet", and says nothing of its own. */
const FEWEST_WORDS_OF_AN_ABSTRACT = 3;

/** Another wording by which copies of an entry are known. */
export const tellingAbstract = ({ abstract = '' }: DocumentEntry): string[] =>
  plainWords(abstract).length >= FEWEST_WORDS_OF_AN_ABSTRACT ? [abstract] : [];

/** How to read them all. What cannot be read is named in `unreadable`, and the rest are still listed. */
export interface DocumentReader {
  /** Cheap, and differs whenever `read` would. */
  stamp(): string;
  read(): { documents: DocumentEntry[]; unreadable: string[] };
  timezone: string;
}

/** Looking for changes may take this share of the time at most, as a home can have thousands of files. */
const LOOKING_SHARE = 1 / 500;
const FREE_LOOK_MS = 2;
const LONGEST_REST_MS = 4_000;

export const UNKNOWN_SOURCE: Provenance = {
  via: null,
  platform: null,
  chatType: null,
  chatId: null,
  threadId: null,
  sessionId: null,
  userId: null,
  userName: null,
  origin: null,
};

let lastId = 0;

export const newDocumentId = (): number => --lastId;

export class Documents implements Feed {
  readonly #reader: DocumentReader;
  readonly #byRef = new Map<Ref, Numbered>();
  readonly #byId = new Map<number, Numbered>();
  readonly #followers = new Set<Follower>();
  readonly #listeners = new Set<(change: { erased: boolean }) => void>();
  /** Of entries that have gone too: one that Undo brings back keeps its place among those of its age. */
  readonly #ids = new Map<Ref, number>();
  #unreadable: string[] = [];
  #stamp: string | undefined;
  #restsUntil = 0;
  /** How long the last few took. */
  #looks = [0, 0, 0];

  constructor(reader: DocumentReader) {
    this.#reader = reader;
  }

  /** As of the last `sync`, like all that follows. */
  get all(): Numbered[] {
    return [...this.#byId.values()];
  }

  get unreadable(): string[] {
    return this.#unreadable;
  }

  find(key: Ref | number): Numbered | undefined {
    return typeof key === 'number' ? this.#byId.get(key) : this.#byRef.get(key);
  }

  wordingOf({ content, writtenAt, tags = '' }: DocumentEntry): Wording {
    const written = new Date(writtenAt);
    return {
      versionId: 0,
      seq: 1,
      content,
      category: '',
      tags,
      status: 'current',
      validFrom: null,
      validTo: null,
      validToExact: true,
      recordedAt: toTimestamp(written),
      recordedOn: localDay(written, this.#reader.timezone),
      closedAt: null,
      supersedes: null,
      supersededBy: null,
      trust: null,
      source: UNKNOWN_SOURCE,
    };
  }

  recordOf(id: number): EntryRecord | undefined {
    const document = this.#byId.get(id);
    return document && this.#recordOf(document);
  }

  *list(): Generator<[number, EntryRecord]> {
    this.#look();
    for (const document of this.all) yield [document.id, this.#recordOf(document)];
  }

  async follow(follower: Follower): Promise<void> {
    for (const [id, record] of this.list()) follower.update(id, record);
    this.#followers.add(follower);
  }

  unfollow(follower: Follower): void {
    this.#followers.delete(follower);
  }

  async sync(): Promise<void> {
    this.#look();
  }

  onChange(listener: (change: { erased: boolean }) => void): void {
    this.#listeners.add(listener);
  }

  /** Reads them all now. Call it before and after a write. */
  reread(stamp = this.#reader.stamp()): void {
    const changed = this.#stamp !== undefined && this.#stamp !== stamp;
    const { documents, unreadable } = this.#reader.read();
    const refs = new Set(documents.map(({ ref }) => ref));
    const gone = this.all.filter(({ ref }) => !refs.has(ref));
    [this.#stamp, this.#unreadable] = [stamp, unreadable];
    for (const { id, ref } of gone) {
      this.#byRef.delete(ref);
      this.#byId.delete(id);
      for (const follower of this.#followers) follower.update(id, undefined);
    }
    for (const document of documents) {
      const known = this.#byRef.get(document.ref);
      const numbered = { ...document, id: this.#ids.get(document.ref) ?? newDocumentId() };
      this.#ids.set(numbered.ref, numbered.id);
      this.#byRef.set(numbered.ref, numbered);
      this.#byId.set(numbered.id, numbered);
      if (known?.content === numbered.content && known.writtenAt <= numbered.writtenAt) continue;
      for (const follower of this.#followers) follower.update(numbered.id, this.#recordOf(numbered));
    }
    if (changed) for (const listener of this.#listeners) listener({ erased: gone.length > 0 });
  }

  #look(): void {
    const started = performance.now();
    if (started < this.#restsUntil) return;
    const stamp = this.#reader.stamp();
    // A busy machine can hold up any one look, which says nothing of its cost.
    this.#looks = [...this.#looks.slice(1), performance.now() - started];
    const took = Math.min(...this.#looks);
    if (took > FREE_LOOK_MS) this.#restsUntil = started + Math.min(LONGEST_REST_MS, took / LOOKING_SHARE);
    if (stamp !== this.#stamp) this.reread(stamp);
  }

  #recordOf(document: DocumentEntry): EntryRecord {
    return {
      kind: document.kind,
      versions: [this.wordingOf(document)],
      fact: null,
      merge: null,
      parts: document.parts,
    };
  }
}

export const vanished = (): Failure =>
  new Failure('stale', 'That was changed or removed meanwhile, so nothing was written.');

/** Documents in files of the agent's, which can be edited and erased. */
export abstract class DocumentSource extends Documents implements ListedSource {
  protected readonly ledger: Ledger;

  constructor(reader: DocumentReader, ledger: Ledger) {
    super(reader);
    this.ledger = ledger;
  }

  /** What a receipt calls this source when an entry of it could not be erased. */
  abstract readonly label: string;

  abstract planErasure(refs: Ref[]): Cut[] | Promise<Cut[]>;
  abstract erase(cuts: Cut[], options: EraseOptions): Promise<Erased>;
  /** Tells a trace where the entry itself lies, so that it is not taken for a copy. */
  abstract markLeaving(ref: Ref, leaving: Leaving): void;
  /** Returns its ref, which may change with its text. */
  protected abstract reword(
    document: DocumentEntry,
    content: string,
  ): Promise<{ ref: Ref; notices: string[] }>;

  async edit(ref: Ref, revision: string, { content }: EntryDraft): Promise<Edited> {
    const before = this.fresh(ref);
    if (revisionOfDocument(before) !== revision) throw vanished();
    if (content === undefined || content === before.content) return { ref, status: 'unchanged', undo: [] };
    const saved = await this.reword(before, content).finally(() => this.reread());
    const after = this.find(saved.ref);
    // The screen would refuse to write such a text back.
    const undo: UndoStep[] =
      after && !before.findings().some(({ refused }) => refused)
        ? [{ kind: 'reword', ref: after.ref, revision: revisionOfDocument(after), content: before.content }]
        : [];
    return { ...saved, status: 'updated', undo, forgottenBefore: this.wasForgotten(content) };
  }

  wasForgotten(text: string): ForgottenBefore | undefined {
    return this.ledger.when(text);
  }

  forgottenCount(): number {
    return this.ledger.size;
  }

  protected fresh(ref: Ref): Numbered {
    this.reread();
    const document = this.find(ref);
    if (!document) throw vanished();
    return document;
  }
}
