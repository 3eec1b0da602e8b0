// What the agent's memory holds now, to compare with what a chat was given.

import { existsSync } from 'node:fs';
import { isFailure } from '../../../shared/failure.ts';
import type { Profile } from '../../../shared/hermes.ts';
import type { NoteFile } from '../../../shared/notes.ts';
import { splitTag } from '../../../shared/notes.ts';
import { PLUGIN } from '../../hermes/profile.ts';
import { NoteReach } from '../../hermes/reach.ts';
import { readStateDb, selectList, stateDbPath } from '../../hermes/state-db.ts';
import { storePath } from '../../hermes/store-paths.ts';
import type { DocumentEntry } from '../../sources/documents.ts';
import { factWithText, readFact, type Store } from '../../sources/facts/store/index.ts';
import { readNoteFile } from '../../sources/notes/note-file.ts';
import { notePath } from '../../sources/notes/read-notes.ts';
import { lazy, memo } from '../../text/memo.ts';
import type { Engine } from '../engine.ts';

type SessionRow = Record<'source' | 'user_id' | 'chat_id' | 'thread_id', string | null>;

function unlessFailing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (isFailure(error)) return undefined;
    throw error;
  }
}

function storeOfChat(profile: Profile, chat: string): string {
  if (profile.settings.scope === 'profile') return storePath(profile);
  const row = readStateDb(stateDbPath(profile.home), (db) => {
    const columns = selectList(db, 'sessions', ['source', 'user_id', 'chat_id', 'thread_id']);
    return db.prepare<[string], SessionRow>(`SELECT ${columns} FROM sessions WHERE id = ?`).get(chat);
  });
  return storePath(profile, {
    platform: row?.source ?? undefined,
    user: row?.user_id ?? undefined,
    chat: row?.chat_id ?? undefined,
    thread: row?.thread_id ?? undefined,
  });
}

/** Made for one request. Where a place cannot be read the answer is undefined, and nothing counts as superseded. */
export class Present {
  readonly skills: DocumentEntry[];
  readonly #store: () => Store | null;
  readonly #held = new Map<string, boolean>();
  readonly #reach: () => NoteReach;
  readonly #notes: (file: string) => string[] | null;

  constructor(engine: Engine, profile: Profile, chat: string, skills: DocumentEntry[]) {
    this.skills = skills;
    this.#reach = lazy(() => new NoteReach(profile));
    this.#notes = memo(
      (file) => unlessFailing(() => readNoteFile(notePath(profile, file as NoteFile)).entries) ?? null,
    );
    const open = (): Store | undefined => {
      if (profile.provider !== PLUGIN || profile.settings.dbPathIsRelative) return undefined;
      const path = storeOfChat(profile, chat);
      return existsSync(path) ? engine.facts(path).store : undefined;
    };
    const opened = lazy(() => ({ store: unlessFailing(open) ?? null }));
    this.#store = () => opened().store;
  }

  /** A request can hold hundreds of facts, and each read has a cost of its own. */
  inOneRead<T>(work: () => T): T {
    const store = this.#store();
    return store ? store.read(work) : work();
  }

  hasFact(text: string): boolean | undefined {
    const store = this.#store();
    if (store && !this.#held.has(text)) this.#held.set(text, factWithText(store, text) !== undefined);
    return this.#held.get(text);
  }

  /** Null if it has ended or gone. */
  factText(factId: number): string | null | undefined {
    const store = this.#store();
    return store?.read(() => readFact(store, factId)?.content ?? null);
  }

  /** A new tag does not make it another note. */
  hasNote(file: NoteFile, entry: string): boolean | undefined {
    const { text } = splitTag(entry);
    return this.#notes(file)?.some((other) => splitTag(other).text === text);
  }

  /** Those that Hermes would put in a new prompt, but for the ones in `given`. */
  notesBesides(file: NoteFile, given: string[]): string[] {
    const known = new Set(given.map((entry) => splitTag(entry).text));
    return (this.#notes(file) ?? []).filter(
      (entry) => !known.has(splitTag(entry).text) && !this.#reach().of(file, entry),
    );
  }

  skill(name: unknown): DocumentEntry | undefined {
    const named = this.skills.filter(({ place }) => place === name);
    return named.length === 1 ? named[0] : undefined;
  }
}
