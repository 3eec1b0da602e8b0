// Compares a memory, in the words that a chat has for it, with what is stored today.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ChatMemory } from '../../../shared/chats.ts';
import { factRef, type Ref } from '../../../shared/entries.ts';
import { NOTE_FILES, type NoteFile, splitTag } from '../../../shared/notes.ts';
import { abridge, type Sent } from '../../hermes/chats/given.ts';
import type { MemoryWrite } from '../../hermes/chats/writes.ts';
import { cut } from '../../hermes/turns.ts';
import { screen } from '../../safety/screen.ts';
import type { Numbered } from '../../sources/documents.ts';
import {
  closedVersionsWithText,
  type History,
  holderOf,
  readHistory,
} from '../../sources/facts/store/index.ts';
import { Ledger } from '../../sources/forgotten.ts';
import { currentOf } from '../../sources/source.ts';
import type { Memory } from '../memory.ts';
import { withSecrets } from './summary.ts';

type Of<Kind extends Sent['kind']> = Extract<Sent, { kind: Kind }>;
type Named = Pick<ChatMemory, 'kind' | 'content' | 'place'>;
type Entry = { ref: Ref; content: string };

const same = (a: string, b: string): boolean =>
  a.replaceAll('\r\n', '\n').trim() === b.replaceAll('\r\n', '\n').trim();

export class Today {
  readonly #memory: Memory;
  readonly #isForgotten: (text: string) => boolean;
  /** By place and wording: the entry that once had it, where only the chats tell. */
  readonly #successors = new Map<string, Entry>();
  readonly #documents: Numbered[];
  readonly #notesByMirror: Map<Ref, Ref>;

  constructor(memory: Memory) {
    this.#memory = memory;
    this.#isForgotten = memory.history.forgottenTest();
    for (const { kind, ref, place, versions } of memory.history.entries) {
      const now = kind === 'skill' ? undefined : currentOf({ versions });
      const where = kind === 'note' ? place : kind;
      if (now)
        for (const { content } of versions)
          this.#successors.set(`${where} ${content}`, { ref, content: now.content });
    }
    this.#documents = memory.documents.flatMap(({ all }) => all);
    this.#notesByMirror = new Map(
      [...memory.mirrors()].map(([id, factId]) => [factRef(factId), memory.refOf(id)]),
    );
  }

  sent(sent: Sent): ChatMemory {
    if (sent.kind === 'fact') return this.#fact(sent);
    if (sent.kind === 'skill') return this.#skill(sent);
    const lines = sent.content
      .split('\n')
      .map((line) => (this.#wasForgotten(line.replace(/^\s*[-*•]\s+/, '')) ? '[forgotten]' : line));
    return this.#shown({ kind: 'context', content: lines.join('\n'), place: null }, 'untracked');
  }

  note(file: NoteFile, entry: string): ChatMemory {
    const content = splitTag(entry).text;
    const stored = this.#notesIn(file).find((note) => same(note.content, content));
    return this.#compared(
      { kind: 'note', content, place: file },
      stored ?? this.#successors.get(`${file} ${content}`),
    );
  }

  /** `before` is the text that a removal took away, where the chat shows it. */
  written(write: MemoryWrite, before: string | undefined): ChatMemory {
    if (write.kind === 'note') {
      if (write.action !== 'remove') return this.note(write.file, write.content);
      // The call has only a part of the note, by which a forgotten wording could not be recognised.
      return before
        ? this.note(write.file, before)
        : this.#shown({ kind: 'note', content: '', place: write.file }, 'gone');
    }
    if (write.kind === 'fact') {
      if (write.action !== 'remove') return this.#fact({ ...write, abridged: false });
      const history = this.#historyOf(write.factId);
      const content = history?.versions.at(-1)?.content ?? before ?? '';
      return this.#fact({ ...write, content, abridged: false });
    }
    if ('content' in write) return this.#skill({ ...write, folder: null });
    const stored = this.#skillNamed(write.name);
    const named = { kind: 'skill', content: '', place: write.name } as const;
    // Nor could a forgotten skill be recognised by a patch, so one is shown only while the skill is there.
    if (!stored || write.action !== 'patch')
      return this.#shown(named, stored ? 'changed' : 'gone', stored?.ref);
    const state = stored.content.includes(write.newText) ? 'current' : 'changed';
    return this.#shown({ ...named, content: write.newText }, state, stored.ref);
  }

  #notesIn(file: NoteFile): Numbered[] {
    return this.#documents.filter(({ kind, place }) => kind === 'note' && place === file);
  }

  #skillNamed(name: string): Numbered | undefined {
    const skills = this.#documents.filter(({ kind }) => kind === 'skill');
    return (
      skills.find(({ place }) => place === name) ??
      skills.find(({ path }) => path.endsWith(join('/', name, 'SKILL.md')))
    );
  }

  #skill({ name, content, folder }: Of<'skill'>): ChatMemory {
    const named = { kind: 'skill', content, place: name } as const;
    const stored = this.#skillNamed(name);
    if (!stored && folder && existsSync(join(folder, 'SKILL.md'))) return this.#shown(named, 'untracked');
    const compared = this.#compared(named, stored);
    // A skill's name says what it is about.
    return compared.state === 'forgotten' && !stored ? { ...compared, place: null } : compared;
  }

  #historyOf(factId: number | null | undefined): History | undefined {
    return factId && this.#memory.hasFacts ? readHistory(this.#memory.facts.store, factId) : undefined;
  }

  #fact({ content, factId, abridged }: Of<'fact'>): ChatMemory {
    const named = { kind: 'fact', content, place: null } as const;
    const { hasFacts, path, state } = this.#memory;
    // A store that cannot be read may know that it was forgotten.
    if (!hasFacts && existsSync(path)) return this.#shown({ ...named, content: '' }, 'untracked');
    if (!hasFacts && state && new Ledger(state, path).when(content)) return this.#shown(named, 'forgotten');
    if (!hasFacts) return this.#compared(named, undefined);
    const { store } = this.#memory.facts;
    const says = (stored: string): boolean =>
      abridged ? abridge(stored) === content : same(stored, content);
    const numbered = this.#historyOf(factId);
    const ownVersion = numbered?.versions.find((version) => says(version.content));
    const holder = ownVersion ? undefined : holderOf(store, content)?.factId;
    if (!holder && numbered?.state === 'forgotten' && numbered.forgottenAt)
      return this.#shown(named, 'forgotten');
    // In a store with history, a number that never had this text is another store's or another fact's.
    const history = ownVersion
      ? numbered
      : this.#historyOf(
          holder ?? (store.layout.history ? closedVersionsWithText(store, content)[0]?.factId : factId),
        );
    const kept = history?.merge ? this.#historyOf(history.merge.intoFactId) : history;
    const current = currentOf(kept);
    if (!kept || !current)
      return this.#compared(named, this.#successors.get(`fact ${content}`) ?? this.#mirrorFrom(content));
    const ref = factRef(kept.factId);
    return says(current.content)
      ? this.#shown(named, 'current', ref)
      : this.#compared(named, { ...current, ref });
  }

  /** The copy of the note that a wording has become. */
  #mirrorFrom(text: string): Entry | undefined {
    const [note] = NOTE_FILES.flatMap((file) => this.#successors.get(`${file} ${splitTag(text).text}`) ?? []);
    const [ref] = [...this.#notesByMirror].find(([, noteRef]) => noteRef === note?.ref) ?? [];
    return note && ref ? { ref, content: note.content } : undefined;
  }

  #wasForgotten(text: string): boolean {
    return this.#isForgotten(text) || this.#isForgotten(splitTag(text).text);
  }

  #compared(named: Named, stored: Entry | undefined): ChatMemory {
    if (stored && same(stored.content, named.content)) return this.#shown(named, 'current', stored.ref);
    if (named.content && this.#wasForgotten(named.content)) return this.#shown(named, 'forgotten');
    if (!stored) return this.#shown(named, 'gone');
    return { ...this.#shown(named, 'changed', stored.ref), now: withSecrets(stored.content) };
  }

  #shown(
    { kind, place, content: whole }: Named,
    state: ChatMemory['state'],
    ref: Ref | null = null,
  ): ChatMemory {
    const content = state === 'forgotten' ? '' : cut(whole);
    const findings = kind === 'fact' || kind === 'note' ? screen(content) : withSecrets(content).findings;
    const copyOf = (ref && this.#notesByMirror.get(ref)) ?? null;
    return { kind, ref, copyOf, content, findings, place, state, now: null };
  }
}
