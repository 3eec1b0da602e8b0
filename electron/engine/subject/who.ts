// Who or what is meant: every name that they go by, and their accounts.

import { existsSync } from 'node:fs';
import type { Person } from '../../../shared/chats.ts';
import type { Provenance } from '../../../shared/facts.ts';
import { Failure } from '../../../shared/failure.ts';
import { ERASED } from '../../../shared/trace.ts';
import { type ChatHead, readChatHeads } from '../../hermes/chats/sessions.ts';
import type { SpokenTurn } from '../../hermes/chats/spoken-turns.ts';
import { readStateDb, stateDbPath } from '../../hermes/state-db.ts';
import type { Work } from '../../platform/jobs.ts';
import { entitiesCalled } from '../../sources/facts/store/entities.ts';
import { aliasesOf, listAuthors } from '../../sources/facts/store/index.ts';
import { findChat } from '../chats/show.ts';
import type { Engine } from '../engine.ts';
import type { Memory } from '../memory.ts';
import { soughtForm } from '../trace/matcher.ts';
import { Names } from './claims.ts';
import { eachMemory, type Named } from './stores.ts';

export interface Asked extends Named {
  name?: string | undefined;
  /** `PLATFORM:USER` */
  author?: string | undefined;
  chat?: string | undefined;
  also: string[];
  except: string[];
}

export interface Who {
  names: string[];
  authors: Person[];
  chat: ChatHead | undefined;
  /** Everybody else who has an account. */
  others: Person[];
}

/** Undefined if the memory has no chats. */
export function chatsPathOf({ profile }: Memory): string | undefined {
  const path = profile && stateDbPath(profile.home);
  return path && existsSync(path) ? path : undefined;
}

export function headsOf(memory: Memory): ChatHead[] {
  const path = chatsPathOf(memory);
  return path ? readStateDb(path, readChatHeads) : [];
}

const accountOf = ({
  platform,
  userId,
  userName,
}: Pick<Provenance, 'platform' | 'userId' | 'userName'>): string => `${platform}:${userId ?? userName}`;

export async function listPeople(
  engine: Engine,
  named: Named,
  heads: ChatHead[],
  work: Work,
): Promise<Person[]> {
  const people = new Map<string, Person>();
  for (const { person } of heads)
    if (person && !hasName(people.get(person.id)))
      people.set(person.id, person.name.includes(ERASED) ? { id: person.id, name: person.id } : person);
  function addAuthors(memory: Memory): void {
    for (const { id: userId, platform, userName } of memory.hasFacts
      ? listAuthors(memory.facts.store, 'author')
      : []) {
      const id = accountOf({ platform, userId, userName });
      if (!hasName(people.get(id))) people.set(id, { id, name: userName ?? userId });
    }
  }
  await eachMemory(engine, named, addAuthors, work);
  return [...people.values()].sort((a, b) => a.name.localeCompare(b.name));
}

/** An account with no name is shown by its id, which may be a number that turns up anywhere. */
export const hasName = (person: Person | undefined): boolean =>
  person !== undefined &&
  person.name !== person.id &&
  !(person.id.endsWith(`:${person.name}`) && /^[\d-]+$/.test(person.name));

export async function findWho(engine: Engine, asked: Asked, heads: ChatHead[], work: Work): Promise<Who> {
  const typed = [asked.name ?? '', ...asked.also].map((name) => name.trim()).filter(Boolean);
  if (typed.some((name) => (soughtForm(name).match(/[\p{L}\p{N}]/gu)?.length ?? 0) < 2))
    throw new Failure('invalid', 'A name needs at least two letters.');
  if (typed.length === 0 && !asked.author && !asked.chat)
    throw new Failure('invalid', 'Give a name or a topic, or pick an author or a chat.');
  const people = await listPeople(engine, asked, heads, work);
  const picked = people.find(({ id }) => id === asked.author);
  if (asked.author && !picked)
    throw new Failure(
      'not_found',
      'No chat or fact is from that author. Give it as PLATFORM:ID, such as telegram:42.',
    );

  const unwanted = new Set(asked.except.map(soughtForm));
  const names = new Map<string, string>();
  const add = (name: string): void => {
    const key = soughtForm(name);
    if (key && !unwanted.has(key) && !names.has(key)) names.set(key, name);
  };
  for (const name of [...(picked && hasName(picked) ? [picked.name] : []), ...typed]) add(name);
  const given = [...names.values()];
  function addAliases(memory: Memory): void {
    if (!memory.hasFacts) return;
    const { store } = memory.facts;
    for (const { entityId, name } of given.flatMap((one) => entitiesCalled(store, one)))
      for (const alias of [name, ...aliasesOf(store, entityId).map(({ alias }) => alias)]) add(alias);
  }
  await eachMemory(engine, asked, addAliases, work);
  // Whoever picks one account does not mean its namesakes.
  const authors = picked ? [picked] : people.filter(({ name }) => names.has(soughtForm(name)));
  return {
    names: [...names.values()],
    authors,
    chat: asked.chat ? findChat(heads, asked.chat) : undefined,
    others: people.filter((person) => !authors.includes(person)),
  };
}

/** Whether a stored version came from them. */
export const cameFrom = ({ authors, chat }: Who, source: Provenance): boolean =>
  chat?.sessionIds.includes(source.sessionId ?? '') || authors.some(({ id }) => id === accountOf(source));

export function spoke(who: Who, chat: ChatHead, { speaker }: SpokenTurn): boolean {
  if (who.chat?.id === chat.id) return true;
  if (!speaker) return false;
  if (who.authors.some(({ id }) => id === speaker.id)) return true;
  const isOthers = who.others.some(({ id }) => id === speaker.id);
  return !isOthers && who.names.some((name) => soughtForm(name) === soughtForm(speaker.name));
}

/** Notes which parts of their names stand alone in a text, as a first name does. */
export class PartsOfNames {
  readonly seen = new Set<string>();
  readonly #whole: Names;
  readonly #parts: Map<string, Names>;

  constructor({ names }: Who) {
    this.#whole = new Names(names);
    const parts = names.flatMap((name) => name.split(/\s+/)).filter((part) => part.length > 2);
    const known = new Set(names.map(soughtForm));
    this.#parts = new Map(
      parts.flatMap((part) => (known.has(soughtForm(part)) ? [] : [[part, new Names([part])]])),
    );
  }

  look(text: string): void {
    for (const [part, names] of this.#parts) {
      const [found] = names
        .in(text)
        .filter(({ start }) => /^\p{Lu}/u.test(text.slice(start)))
        .filter(
          ({ start }) => !this.#whole.in(text).some((whole) => whole.start <= start && start < whole.end),
        );
      if (!found) continue;
      this.seen.add(text.slice(found.start, found.end));
      this.#parts.delete(part);
    }
  }
}
