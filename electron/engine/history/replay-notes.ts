// Plays a notes file's tool calls and the prompts that showed it, in the order of their times.

import type { Provenance } from '../../../shared/facts.ts';
import { splitTag } from '../../../shared/notes.ts';
import type { NoteWrite } from '../../hermes/chats/writes.ts';
import { memo } from '../../text/memo.ts';
import { contentTerms } from '../../text/terms.ts';
import { between, close, exactly, type Line, type Moment, openStint, reword } from './lines.ts';

export interface Written<Write> {
  write: Write;
  at: number;
  by: Provenance;
}

/** The file as a prompt had it, or as it is now. */
export interface Sighting {
  at: number;
  notes: string[];
  /** False if some notes may be missing from it. */
  isWhole: boolean;
  sessionId: string | null;
}

/** Hermes reads the notes when it starts, which may be this long before the chat's first message. */
const IDLE_START_MS = 3_600_000;

const untagged = (entry: string): string => splitTag(entry).text;

/** Pairs each note that went with the one that came in its place, where most of their words are the same. */
function pairUp(gone: string[], come: string[], termsOf: (text: string) => Set<string>): Map<string, string> {
  const pairs = gone.flatMap((old) =>
    come.flatMap((text) => {
      const [ours, theirs] = [termsOf(old), termsOf(text)];
      const shared = [...ours].filter((term) => theirs.has(term)).length;
      const likeness = (2 * shared) / (ours.size + theirs.size);
      const isPart = shared > 1 && shared >= 0.8 * Math.min(ours.size, theirs.size);
      return likeness > 0.5 || isPart ? [{ old, text, likeness }] : [];
    }),
  );
  const predecessors = new Map<string, string>();
  const taken = new Set<string>();
  for (const { old, text } of pairs.sort((a, b) => b.likeness - a.likeness)) {
    if (predecessors.has(text) || taken.has(old)) continue;
    predecessors.set(text, old);
    taken.add(old);
  }
  return predecessors;
}

class NotesReplay {
  readonly lines: Line[] = [];
  /** By their text. */
  readonly #open = new Map<string, Line>();
  readonly #ended = new Map<string, Line>();
  readonly #termsOf = memo((entry) => new Set(contentTerms(untagged(entry))));
  /** When the whole file was last seen. */
  #seenAt = -Infinity;

  apply({ write, at, by }: Written<NoteWrite>): void {
    const moment = exactly(at, by);
    const old = write.action === 'add' ? undefined : this.#onlyNoteWith(write.oldText);
    if (write.action === 'remove') this.#end(old ?? '', moment);
    else if (old === undefined) this.#begin(write.content, moment, write.action === 'replace');
    else this.#replace(old, write.content, moment);
  }

  see({ at, notes, isWhole }: Sighting): void {
    const there = new Set(notes);
    const gone = isWhole ? [...this.#open.keys()].filter((text) => !there.has(text)) : [];
    const come = notes.filter((text) => !this.#open.has(text));
    const predecessors = pairUp(gone, come, this.#termsOf);
    const since = (text: string): Moment => between(this.#stintOf(text)?.seenAt ?? this.#seenAt, at);
    for (const text of come) {
      const old = predecessors.get(text);
      const endedAt = this.#ended.get(untagged(text))?.at(-1)?.end?.at ?? -Infinity;
      if (old === undefined) this.#begin(text, between(Math.max(this.#seenAt, endedAt), at));
      else this.#replace(old, text, since(old));
    }
    for (const text of gone) this.#end(text, since(text));
    for (const text of notes) Object.assign(this.#stintOf(text) ?? {}, { seenAt: at });
    if (isWhole) this.#seenAt = at;
  }

  /** Whether a prompt was made at another time than its chat began, or without this file. */
  mistrusts({ at, notes }: Sighting, next: Sighting, ownWrites: Written<NoteWrite>[]): boolean {
    const isBackNext = (text: string): boolean => !notes.includes(text) && next.notes.includes(text);
    for (const text of this.#open.keys()) {
      const start = isBackNext(text) ? this.#stintOf(text)?.start : undefined;
      if (start && (notes.length === 0 || (start.by && at - start.at < IDLE_START_MS))) return true;
    }
    // It has a note that its own chat was yet to write.
    return notes.some((text) => {
      if (this.#open.has(text)) return false;
      const first = ownWrites.find(
        ({ write }) =>
          (write.action !== 'add' && text.includes(write.oldText)) ||
          (write.action !== 'remove' && write.content === text),
      )?.write;
      return first !== undefined && first.action !== 'remove' && first.content === text;
    });
  }

  /** Hermes refuses unless just one note matches, so any other count means that we have missed something. */
  #onlyNoteWith(part: string): string | undefined {
    const matches = [...this.#open.keys()].filter((text) => text.includes(part));
    return matches.length === 1 ? matches[0] : undefined;
  }

  #stintOf(text: string): ReturnType<typeof openStint> {
    return openStint(this.#open.get(text) ?? []);
  }

  #begin(text: string, moment: Moment, afterGap = false): void {
    const line = this.#open.get(text) ?? this.#ended.get(untagged(text)) ?? [];
    if (line.length === 0) this.lines.push(line);
    reword(line, text, moment, afterGap);
    this.#ended.delete(untagged(text));
    this.#open.set(text, line);
  }

  #end(text: string, moment: Moment): void {
    const line = this.#open.get(text);
    if (!line) return;
    close(line, moment);
    this.#open.delete(text);
    this.#ended.set(untagged(text), line);
  }

  #replace(old: string, text: string, moment: Moment): void {
    const line = this.#open.get(old);
    if (!line || old === text) return;
    if (this.#open.has(text)) {
      this.#end(old, moment);
      return;
    }
    // A move to another tier is no new wording.
    if (untagged(old) === untagged(text)) Object.assign(openStint(line) ?? {}, { text });
    else reword(line, text, moment);
    this.#open.delete(old);
    this.#open.set(text, line);
  }
}

/** `writes` and `prompts` are by time. The lines that stay open are those of the notes in `now`. */
export function replayNotes(writes: Written<NoteWrite>[], prompts: Sighting[], now: Sighting): Line[] {
  const replay = new NotesReplay();
  const bySession = new Map<string | null, Written<NoteWrite>[]>();
  for (const written of writes) {
    const own = bySession.get(written.by.sessionId) ?? [];
    bySession.set(written.by.sessionId, own);
    own.push(written);
  }
  let played = 0;
  const playUntil = (at: number): void => {
    for (let next = writes[played]; next && next.at < at; next = writes[++played]) replay.apply(next);
  };
  for (const [place, prompt] of prompts.entries()) {
    playUntil(prompt.at);
    if (!replay.mistrusts(prompt, prompts[place + 1] ?? now, bySession.get(prompt.sessionId) ?? []))
      replay.see(prompt);
  }
  playUntil(Infinity);
  const lastEvent = Math.max(writes.at(-1)?.at ?? 0, prompts.at(-1)?.at ?? 0);
  replay.see({ ...now, at: Math.max(now.at, lastEvent + 1) });
  return replay.lines;
}
