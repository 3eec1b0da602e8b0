import { existsSync } from 'node:fs';
import type { ChatList, Person } from '../../../shared/chats.ts';
import { Failure } from '../../../shared/failure.ts';
import { SAMPLE_PROFILE } from '../../../shared/sample.ts';
import { splitOnWhitespace } from '../../../shared/unicode.ts';
import { type ChatHead, chatReader, readChatHeads } from '../../hermes/chats/sessions.ts';
import { readStateDb, stateDbPath } from '../../hermes/state-db.ts';
import type { Work } from '../../platform/jobs.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import { findWords } from '../../text/phrase.ts';
import type { Engine } from '../engine.ts';
import { type Hit, wordFinder } from './search.ts';
import { summaryOf, withSecrets } from './summary.ts';

/** The file is let go of this often, so that a long search holds up neither Hermes nor the window. */
const READ_MS = 30;
const AROUND_MATCH = 300;

export interface ChatQuery {
  profile?: string | undefined;
  words: string;
  platform?: string | undefined;
  /** An id, with or without its platform, or a name. */
  person?: string | undefined;
  limit: number;
}

function excerptOf({ message }: Hit, words: string): ChatList['chats'][number]['match'] {
  if (!message) return null;
  const { text, at } = message;
  const excerpt = withSecrets(text.slice(Math.max(0, at - AROUND_MATCH), at + AROUND_MATCH));
  const spans = splitOnWhitespace(words).flatMap((word) => findWords(excerpt.text, word) ?? []);
  return { ...excerpt, spans: spans.sort((a, b) => a.start - b.start) };
}

const isPerson = ({ person, identity }: ChatHead, wanted: string): boolean =>
  [person?.id, person?.name, identity.user].some((name) => name?.toLowerCase() === wanted.toLowerCase());

function peopleIn(heads: ChatHead[]): Person[] {
  const people = new Map<string, Person>();
  for (const { person } of heads) if (person && !people.has(person.id)) people.set(person.id, person);
  return [...people.values()].sort((a, b) => a.name.localeCompare(b.name));
}

/** The latest chats that pass the query. A search reads no further back than it takes to fill the page. */
export async function listChats(engine: Engine, query: ChatQuery, work: Work): Promise<ChatList> {
  const { name, home } = engine.profile(query.profile);
  if (!engine.live && !existsSync(home)) throw new Failure('missing', `There is no Hermes home at ${home}.`);
  const path = stateDbPath(home);
  const heads = existsSync(path) ? readStateDb(path, readChatHeads) : [];
  const { platform, person, limit } = query;
  const words = query.words.trim();
  const passing = heads.filter(
    (chat) => (!platform || chat.platform === platform.toLowerCase()) && (!person || isPerson(chat, person)),
  );

  const chats: ChatList['chats'] = [];
  const pause = yieldEvery(work.signal);
  let done = 0;
  const wantsMore = (): boolean => done < passing.length && chats.length <= limit;
  while (wantsMore()) {
    readStateDb(path, (db) => {
      const [reader, find] = [chatReader(db), wordFinder(db, words)];
      const until = performance.now() + READ_MS;
      do {
        const chat = passing[done++] as ChatHead;
        const hit = words ? find(chat, reader.title(chat)) : { message: null };
        if (hit) chats.push({ ...summaryOf(reader, chat), match: excerptOf(hit, words) });
      } while (wantsMore() && performance.now() < until);
    });
    work.progress?.({ label: 'Searching chats', done, total: passing.length });
    await pause();
  }

  const others = name === SAMPLE_PROFILE ? [] : engine.profiles();
  return {
    profile: name,
    profiles: others.filter((other) => existsSync(stateDbPath(other.home))).map((other) => other.name),
    platforms: [...new Set(heads.flatMap((chat) => chat.platform ?? []))].sort(),
    people: peopleIn(heads),
    chats: chats.slice(0, limit),
    total: passing.length,
    more: chats.length > limit,
  };
}
