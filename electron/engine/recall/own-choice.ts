// What the guard gives an agent with a message when its switch is on: our facts, and the recent notes.

import type { Profile } from '../../../shared/hermes.ts';
import type { Note } from '../../../shared/notes.ts';
import { recentNotes } from '../../sources/notes/find.ts';
import type { Engine } from '../engine.ts';
import type { Memory } from '../memory.ts';
import { type RecallCandidate, type RecallOptions, recall, recalledOf } from './recall.ts';

export interface OwnChoice {
  facts: RecallCandidate[];
  notes: Note[];
}

interface ChoiceOptions extends RecallOptions {
  /** The model has this note before it already. */
  hasNote(note: Note): boolean;
}

/** It moves no counter. `memory` is the chat's own store, where that exists. */
export async function ownChoice(
  engine: Engine,
  profile: Profile,
  memory: Memory | undefined,
  message: string,
  { hasNote, ...options }: ChoiceOptions,
): Promise<OwnChoice> {
  const facts = memory?.hasFacts ? recalledOf((await recall(memory, message, options)).candidates) : [];
  // Ephemeral notes are facts of the profile's own store, which a chat with a store to itself must not get.
  const isForChat = ({ place, factId }: Note): boolean =>
    place !== 'store' ||
    (profile.settings.scope === 'profile' && !facts.some(({ version }) => version.factId === factId));
  const recent = recentNotes(engine.notesContext(profile, 'cli'));
  return { facts, notes: recent.filter((note) => isForChat(note) && !hasNote(note)) };
}
