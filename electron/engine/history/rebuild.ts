// From a log of the chats and what is there now, the line of each note, skill and bundled fact.

import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { EntryKind, Ref } from '../../../shared/entries.ts';
import { factRef } from '../../../shared/entries.ts';
import type { Profile } from '../../../shared/hermes.ts';
import type { WriteLog } from '../../hermes/chats/write-log.ts';
import type { MemoryWrite } from '../../hermes/chats/writes.ts';
import type { State } from '../../platform/state.ts';
import { type Documents, UNKNOWN_SOURCE } from '../../sources/documents.ts';
import type { FactSource } from '../../sources/facts/fact-source.ts';
import { factsById, factWithText, lastFactId } from '../../sources/facts/store/index.ts';
import { isNote, NoteSource } from '../../sources/notes/note-source.ts';
import { notePath, noteRef } from '../../sources/notes/read-notes.ts';
import { SkillSource } from '../../sources/skills/skill-source.ts';
import { isExact, type Line, openStint } from './lines.ts';
import { type FactIds, withMirrorWrites } from './mirrors.ts';
import { replayFact } from './replay-facts.ts';
import { replayNotes, type Sighting, type Written } from './replay-notes.ts';
import { replaySkill } from './replay-skills.ts';

/** No day begins earlier than this before it does in UTC. */
const FURTHEST_EAST_MS = 14 * 3_600_000;

export interface Rebuilt {
  kind: EntryKind;
  /** Of its last wording. */
  ref: Ref;
  /** The number under which followers know it. A note or a skill that is gone has none. */
  id: number | undefined;
  /** A note's file, or a skill's name. */
  place: string;
  /** A note's texts are with their tags. */
  line: Line;
}

export interface Present {
  profile: Profile;
  state: State | undefined;
  documents: Documents[];
  /** Left out if it has a history of its own. */
  facts: FactSource | undefined;
}

/** What is gone from these files had gone by then. */
const lastWritten = (...paths: string[]): number =>
  Math.min(
    Date.now(),
    Math.max(...paths.map((path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0)),
  );

function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    groups.set(keyOf(item), group);
    group.push(item);
  }
  return groups;
}

function writesOfKind<Kind extends EntryKind>(
  log: WriteLog,
  ...kinds: Kind[]
): Written<Extract<MemoryWrite, { kind: Kind }>>[] {
  return log.writes
    .filter(({ write }) => kinds.includes(write.kind as Kind))
    .map(({ write, at, sessionId }) => ({
      write: write as Extract<MemoryWrite, { kind: Kind }>,
      at,
      by: log.sessions.get(sessionId)?.source ?? { ...UNKNOWN_SOURCE, via: 'tool', sessionId },
    }))
    .sort((a, b) => a.at - b.at);
}

function promptsOf(log: WriteLog, profile: Profile, { file }: NoteSource): Sighting[] {
  const isOn = file === 'USER.md' ? profile.notes.userEnabled : profile.notes.memoryEnabled;
  const sightings = [...log.sessions].flatMap(([sessionId, { prompt, startedAt: at }]) => {
    const notes = prompt?.notes[file] ?? (prompt?.hadMemory && isOn ? [] : undefined);
    if (!prompt || !notes) return [];
    // A chat that is resumed with another model gets a new prompt, which gives its day and no time.
    const isLater = prompt.madeOn > at + FURTHEST_EAST_MS;
    return isLater ? [] : [{ at, notes, sessionId, isWhole: !prompt.blocked.includes(file) }];
  });
  return sightings.sort((a, b) => a.at - b.at);
}

function rebuildNotes(log: WriteLog, profile: Profile, state: State, source: NoteSource): Rebuilt[] {
  const { file: place } = source;
  const writes = writesOfKind(log, 'note').filter(({ write }) => write.file === place);
  const prompts = promptsOf(log, profile, source);
  if (writes.length + prompts.length === 0) return [];
  const notes = new Map(source.all.filter(isNote).map((note) => [note.entry, note]));
  const path = notePath(profile, place);
  const at = lastWritten(path) || lastWritten(dirname(path));
  const now = { at, notes: [...notes.keys()], isWhole: true, sessionId: null };
  return replayNotes(writes, prompts, now).map((line) => {
    const open = openStint(line);
    const note = open && notes.get(open.text);
    // We may have seen it before any prompt did.
    if (note && !isExact(open.start) && note.writtenAt > open.start.after)
      open.start.at = Math.min(open.start.at, note.writtenAt);
    const ref = note?.ref ?? noteRef({ state, profile }, { place, entry: line.at(-1)?.text ?? '' });
    return { kind: 'note', ref, id: note?.id, place, line };
  });
}

function rebuildSkills(log: WriteLog, { home }: Profile, state: State, source: SkillSource): Rebuilt[] {
  const root = join(home, 'skills');
  return [...groupBy(writesOfKind(log, 'skill'), ({ write }) => write.name)].flatMap(([name, writes]) => {
    const { all, unreadable } = source;
    const skill =
      all.find(({ path }) => basename(dirname(path)) === name) ?? all.find(({ place }) => place === name);
    if (!skill && unreadable.length > 0) return [];
    const line = replaySkill(writes, { text: skill?.content, at: skill?.writtenAt ?? lastWritten(root) });
    const ref = skill?.ref ?? `skill:${state.hash(join(root, name, 'SKILL.md')).slice(0, 16)}`;
    return [{ kind: 'skill' as const, ref, id: skill?.id, place: skill?.place ?? name, line }];
  });
}

function idsOf({ store }: FactSource): FactIds {
  const counted = store.layout.has('sqlite_sequence')
    ? store.sql.value<number>(`SELECT seq FROM sqlite_sequence WHERE name = 'facts'`)
    : undefined;
  return { of: (text) => factWithText(store, text)?.factId, last: counted ?? lastFactId(store) };
}

function rebuildFacts(log: WriteLog, facts: FactSource): Rebuilt[] {
  const { store } = facts;
  const goneBy = lastWritten(store.path, `${store.path}-wal`);
  return store.read(() => {
    const writes = withMirrorWrites(writesOfKind(log, 'fact', 'note'), idsOf(facts));
    const byFact = groupBy(writes, ({ write }) => write.factId);
    const rows = new Map(factsById(store, [...byFact.keys()]).map((fact) => [fact.factId, fact]));
    return [...byFact].map(([id, own]) => {
      const line = replayFact(own, rows.get(id), goneBy);
      return { kind: 'fact', ref: factRef(id), id, place: '', line };
    });
  });
}

export function rebuild(log: WriteLog, { profile, state, documents, facts }: Present): Rebuilt[] {
  if (log.writes.length + log.sessions.size === 0) return [];
  const ofDocuments = documents.flatMap((source) => {
    if (!state) return [];
    if (source instanceof SkillSource) return rebuildSkills(log, profile, state, source);
    // The notes of a file that cannot be read are not known to be gone.
    const isRead = source instanceof NoteSource && source.unreadable.length === 0;
    return isRead ? rebuildNotes(log, profile, state, source) : [];
  });
  return [...ofDocuments, ...(facts ? rebuildFacts(log, facts) : [])].filter(({ line }) => line.length > 0);
}
