// What the agent's memory holds now, to compare with what a chat was given.

import { existsSync } from 'node:fs';
import type { Profile } from '../../../shared/hermes.ts';
import type { NoteFile } from '../../../shared/notes.ts';
import { splitTag } from '../../../shared/notes.ts';
import { PLUGIN } from '../../hermes/profile.ts';
import { NoteReach } from '../../hermes/reach.ts';
import type { DocumentEntry } from '../../sources/documents.ts';
import { factWithText, readFact, type Store } from '../../sources/facts/store/index.ts';
import { readNoteFile } from '../../sources/notes/note-file.ts';
import { notePath } from '../../sources/notes/read-notes.ts';
import { lazy, memo } from '../../text/memo.ts';
import type { Engine } from '../engine.ts';
import { unlessFailing } from './chat-store.ts';

/** Made for one request. Where a place cannot be read the answer is undefined, and nothing counts as superseded. */
export class Present {
  readonly skills: DocumentEntry[];
  readonly #store: () => Store | null;
  readonly #held = new Map<string, boolean>();
  readonly #reach: () => NoteReach;
  readonly #notes: (file: string) => string[] | null;

  /** `path` is the store that the whole chat has read, if there is one. */
  constructor(engine: Engine, profile: Profile, path: string | undefined, skills: DocumentEntry[]) {
    this.skills = skills;
    this.#reach = lazy(() => new NoteReach(profile));
    this.#notes = memo(
      (file) => unlessFailing(() => readNoteFile(notePath(profile, file as NoteFile)).entries) ?? null,
    );
    const open = (): Store | undefined => {
      if (profile.provider !== PLUGIN || profile.settings.dbPathIsRelative) return undefined;
      return path && existsSync(path) ? engine.facts(path).store : undefined;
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
