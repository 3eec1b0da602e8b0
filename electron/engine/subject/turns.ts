// The turns that a subject spoke or is named in, and what those turns wrote.

import type Database from 'better-sqlite3';
import type { Wording } from '../../../shared/facts.ts';
import { splitTag } from '../../../shared/notes.ts';
import type { SubjectTurn } from '../../../shared/subject.ts';
import { ERASED } from '../../../shared/trace.ts';
import { type ChatHead, chatReader } from '../../hermes/chats/sessions.ts';
import { chatTester, type SpokenTurn, spokenTurns } from '../../hermes/chats/spoken-turns.ts';
import type { MemoryWrite } from '../../hermes/chats/writes.ts';
import { readStateDb } from '../../hermes/state-db.ts';
import type { Work } from '../../platform/jobs.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import { type Names, textsAt } from './claims.ts';
import { spoke, type Who } from './who.ts';

/** The file is let go of this often, so that a long search holds up neither Hermes nor the window. */
const READ_MS = 30;

export interface FoundTurn extends SpokenTurn {
  why: SubjectTurn['why'];
  chat: ChatHead;
  title: string | null;
}

export const turnId = ({ id }: SpokenTurn): string => `turn:${id}`;

/** The latest first, until `read` returns false. */
export async function eachChat(
  path: string,
  heads: ChatHead[],
  reader: (db: Database.Database) => (chat: ChatHead) => boolean,
  { signal, progress }: Work,
): Promise<void> {
  const pause = yieldEvery(signal);
  for (let [done, goesOn] = [0, true]; goesOn && done < heads.length; await pause()) {
    progress?.({ label: 'Reading the chats', done, total: heads.length });
    readStateDb(path, (db) => {
      const [read, until] = [reader(db), performance.now() + READ_MS];
      do goesOn = read(heads[done++] as ChatHead);
      while (goesOn && done < heads.length && performance.now() < until);
    });
  }
}

const textOf = (write: MemoryWrite): string =>
  'content' in write ? write.content : 'newText' in write ? write.newText : '';

const keyOf = (content: string): string => splitTag(content.trim()).text;

interface Written {
  why: FoundTurn['why'] | 'other';
  sessionIds: string[];
}

/** Tells which turn wrote a version. A store knows only the session, which a group may share. */
export class Writers {
  readonly #byText = new Map<string, Written[]>();
  /** Patches of skills, and messages from which the provider may have taken a fact by itself. */
  readonly #pieces = new Map<string, (Written & { patches: string[]; user: string })[]>();

  add({ sessionIds }: ChatHead, { user, writes }: SpokenTurn, why: Written['why']): void {
    const append = <T>(map: Map<string, T[]>, key: string, one: T): unknown =>
      map.get(key)?.push(one) ?? map.set(key, [one]);
    for (const write of writes)
      if ('content' in write) append(this.#byText, keyOf(write.content), { why, sessionIds });
    const patches = writes.flatMap((write) => ('newText' in write && write.newText.trim()) || []);
    for (const id of sessionIds) append(this.#pieces, id, { why, sessionIds, patches, user });
  }

  /** Undefined if no turn that was read did. With `byTextAlone`, a version need not say which chat it is from. */
  of({ content, source: { sessionId, via } }: Wording, byTextAlone: boolean): Written['why'] | undefined {
    const isThere = ({ sessionIds }: Written): boolean =>
      sessionId ? sessionIds.includes(sessionId) : byTextAlone;
    const pieces = via === 'auto_extract' || via === 'skill' ? this.#pieces.get(sessionId ?? '') : undefined;
    const turn =
      this.#byText.get(keyOf(content))?.find(isThere) ??
      pieces?.find(({ user, patches }) =>
        via === 'skill' ? patches.some((patch) => content.includes(patch)) : user.includes(content),
      );
    return turn?.why;
  }
}

/** Of a turn that only names them, the sentences that do. */
export const sentencesOf = (names: Names, text: string): string[] => textsAt(text, names.claimsIn(text));

export async function findTurns(
  { path, heads, who, names }: { path: string; heads: ChatHead[]; who: Who; names: Names },
  writers: Writers,
  work: Work,
): Promise<FoundTurn[]> {
  const found: FoundTurn[] = [];
  const ids = who.authors.map(({ id }) => `|${id.slice(id.indexOf(':') + 1)}]`);
  const reader = (db: Database.Database) => {
    const { title: titleOf } = chatReader(db);
    const mayHave = chatTester(db, (text) => names.areIn(text) || ids.some((id) => text.includes(id)));
    return (chat: ChatHead): boolean => {
      const isTheirs = chat.id === who.chat?.id || who.authors.some(({ id }) => id === chat.person?.id);
      if (!isTheirs && (who.names.length + ids.length === 0 || !mayHave(chat))) return true;
      const title = titleOf(chat);
      for (const turn of spokenTurns(db, chat)) {
        const isSaid = names.areIn(turn.user) || names.areIn(turn.answer);
        const isNamed = isSaid || turn.writes.some((write) => names.areIn(textOf(write)));
        const why = spoke(who, chat, turn) ? 'theirs' : isNamed ? 'names' : 'other';
        writers.add(chat, turn, why);
        if (why === 'theirs' ? !isEmptied(turn) : isSaid)
          found.push({ ...turn, why: why === 'theirs' ? why : 'names', chat, title });
      }
      return true;
    };
  };
  await eachChat(path, heads, reader, work);
  return found;
}

/** Whether all that is left of it is the mark of an erasure. */
const isEmptied = ({ user, answer }: SpokenTurn): boolean =>
  user.includes(ERASED) && !/[\p{L}\p{N}]/u.test((user + answer).replaceAll(ERASED, ''));
