// What one look for proposals goes by.

import type { Proposal, RoomChange } from '../../../shared/consolidation.ts';
import { type Ref, type Seen, seenAt } from '../../../shared/entries.ts';
import type { Profile } from '../../../shared/hermes.ts';
import type { NoteFile } from '../../../shared/notes.ts';
import type { ReviewItem } from '../../../shared/review.ts';
import type { DreamSettings } from '../../hermes/dreaming/files.ts';
import { dreamWording, type Night } from '../../hermes/dreaming/night.ts';
import type { State } from '../../platform/state.ts';
import type { Numbered } from '../../sources/documents.ts';
import { measure } from '../../sources/notes/format.ts';
import type { NoteDocument } from '../../sources/notes/note-source.ts';
import { roomFor } from '../../sources/notes/preferences.ts';
import type { Memory } from '../memory.ts';
import type { Search } from '../review/finder.ts';
import { currentRow } from '../rows.ts';
import type { Hearing } from './hearing.ts';

/** How far back a saying counts towards a promotion, and how long a note must have been quiet. */
export const WINDOW_MS = 60 * 86_400_000;

export interface Survey extends Search {
  profile: Profile;
  state: State;
  settings: DreamSettings;
  night: Night;
  /** Undefined without chats that can be read. */
  hearing: Hearing | undefined;
  notes: (Numbered & NoteDocument)[];
  /** The entries that the inbox asks about already. */
  inQuestion: Set<Ref>;
}

export const proposalItem = (
  facts: Seen[],
  proposal: Proposal,
  id: string = proposal.action,
): ReviewItem => ({
  kind: 'proposal',
  id,
  facts,
  proposal,
});

/** What making `change` to its entries would do to a file. */
export function roomChange(
  { notes, state, profile }: Survey,
  file: NoteFile,
  change: (entries: string[]) => string[],
): RoomChange {
  const entries = notes.filter(({ place }) => place === file).map(({ entry }) => entry);
  const used = measure(entries);
  return { file, used, change: measure(change(entries)) - used, limit: roomFor(state, profile, file).total };
}

/** The fact that the dreaming plugin names, if it still says what the plugin saw. */
export function stillSays(
  memory: Memory,
  named: { fact_id: number; content: string } | undefined,
): Seen | undefined {
  if (!named || !memory.hasFacts || !Number.isSafeInteger(named.fact_id) || named.fact_id < 1)
    return undefined;
  const row = currentRow(memory, `fact:${named.fact_id}`);
  return row && dreamWording(row.content) === dreamWording(named.content)
    ? seenAt(row.ref, row.seq)
    : undefined;
}

/** The note that the dreaming plugin quotes. It cuts long ones short. */
export function noteQuoted({ notes }: Survey, quoted: string): Survey['notes'][number] | undefined {
  const wording = dreamWording(quoted);
  const start = wording.replace(/(?:…|\.\.\.)$/, '');
  const isCut = start !== wording || start.length >= 100;
  const said = notes.map((note) => ({ note, text: dreamWording(note.entry) }));
  return said.find(({ text }) => text === wording || (isCut && start && text.startsWith(start)))?.note;
}
