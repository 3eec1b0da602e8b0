// What the person has said to one memory's agent.

import { existsSync } from 'node:fs';
import { localDay } from '../../../shared/days.ts';
import type { Span } from '../../../shared/facts.ts';
import type { Profile } from '../../../shared/hermes.ts';
import { isOwn, type Speaker, type Trust } from '../../hermes/chats/speakers.ts';
import { keptSql, readStateDb, selectList, stateDbPath } from '../../hermes/state-db.ts';
import { messageText } from '../../hermes/turns.ts';
import type { Work } from '../../platform/jobs.ts';
import { checksum } from '../../text/checksum.ts';
import { storeOfChat } from '../chats/show.ts';
import type { Memory } from '../memory.ts';
import { type Message, MessageIndex } from './message-index.ts';
import { ownSentences } from './own-words.ts';
import { probeToRestate, probeToTouch, restates, statementsOf, touches } from './statements.ts';

/** A message, with its sentence that says what a memory says. */
export interface Restated extends Message {
  sentence: string;
  matches: Span[];
}

/** What sentences were found to say of one text, by their message and their checksum. */
export type Judged = Map<string, Span[] | undefined>;

type Read = Message & { sentences: string[]; speaker: Speaker };

/** By our state, of which an engine has one, so that all the stores of a home share the reading of its chats. */
const indexes = new WeakMap<object, Map<string, MessageIndex>>();

export class Hearing {
  readonly index: MessageIndex;
  readonly #memory: Memory;
  readonly #sessions: Map<string, Speaker>;

  private constructor(index: MessageIndex, memory: Memory, sessions: Map<string, Speaker>) {
    [this.index, this.#memory, this.#sessions] = [index, memory, sessions];
  }

  /** Undefined if there are no chats. With `ofStore`, only chats that read the memory's store count. With no `trust`, any person does. */
  static async of(
    memory: Memory,
    profile: Profile,
    { trust, ofStore = false, signal }: { trust?: Trust; ofStore?: boolean } & Work,
  ): Promise<Hearing | undefined> {
    const [path, owner] = [stateDbPath(profile.home), memory.state ?? memory];
    if (!existsSync(path)) return undefined;
    const known = indexes.get(owner) ?? new Map<string, MessageIndex>();
    const index = known.get(path) ?? new MessageIndex(path);
    indexes.set(owner, known.set(path, index));
    await index.catchUp(signal);
    const isPerChat = ofStore && profile.settings.scope !== 'profile';
    const own = [...index.speakers].filter(
      ([, speaker]) =>
        (trust ? isOwn(speaker, trust) : !speaker.isMachine) &&
        (!isPerChat || storeOfChat(profile, speaker) === memory.path),
    );
    return new Hearing(index, memory, new Map(own));
  }

  get speakers(): Speaker[] {
    return [...this.#sessions.values()];
  }

  /** The person's own among some places of the index, or among all, the earliest first. */
  messages(places?: Iterable<number>): Message[] {
    const { messages } = this.index;
    const some = places ? [...new Set(places)].flatMap((place) => messages[place] ?? []) : messages;
    return some
      .filter(({ session }) => this.#sessions.has(session))
      .sort((a, b) => a.at - b.at || a.id - b.id);
  }

  dayOf({ at }: Pick<Message, 'at'>): string {
    return localDay(new Date(at), this.#memory.timezone);
  }

  countDays(messages: Message[]): number {
    return new Set(messages.map((message) => this.dayOf(message))).size;
  }

  /** The messages that say what `text` says, the earliest first. */
  restating(text: string, judged: Judged = new Map()): Restated[] {
    const statements = statementsOf(text);
    const places = statements.flatMap((claim) => this.index.find(probeToRestate(claim)));
    const found: Restated[] = [];
    this.#read(this.messages(places), ({ sentences, speaker, ...message }) => {
      for (const sentence of sentences) {
        const key = `${message.id} ${checksum(sentence)}`;
        if (!judged.has(key))
          judged.set(key, statements.map((claim) => restates(sentence, claim, speaker.name)).find(Boolean));
        const matches = judged.get(key);
        if (matches) return void found.push({ ...message, sentence, matches });
      }
    });
    return found;
  }

  /** When `text` last came up at all, if only in a question or a denial. Infinity if it has no words to tell by. */
  lastTouched(text: string): number | undefined {
    const probes = statementsOf(text).map(probeToTouch);
    if (probes.length === 0) return Infinity;
    let last: number | undefined;
    const latestFirst = this.messages(probes.flatMap((probe) => this.index.find(probe))).reverse();
    this.#read(latestFirst, ({ sentences, at }) => {
      if (probes.some((probe) => touches(sentences, probe))) last = at;
      return last !== undefined;
    });
    return last;
  }

  /** Visits those that are still there, each once although compaction copies them, until `visit` says true. */
  #read(messages: Message[], visit: (message: Read) => unknown): void {
    if (messages.length === 0) return;
    readStateDb(this.index.path, (db) => {
      const byId = db.prepare<[number], { content: unknown; compacted: number | null }>(
        `SELECT ${selectList(db, 'messages', ['content', 'compacted'])} FROM messages WHERE id = ? AND ${keptSql(db)}`,
      );
      const earlier = new Map<string, Message & { compacted: boolean }>();
      for (const message of messages) {
        const [row, speaker] = [byId.get(message.id), this.#sessions.get(message.session)];
        if (!row || !speaker) continue;
        const sentences = ownSentences(messageText(row.content));
        const key = JSON.stringify([speaker.origin, sentences]);
        const twin = earlier.get(key);
        // A copy has its original's time, but early releases gave it a new one.
        const isCopy = twin && (twin.at === message.at || twin.compacted || twin.session !== message.session);
        earlier.set(key, { ...message, compacted: Boolean(row.compacted) });
        if (!isCopy && visit({ ...message, sentences, speaker }) === true) return;
      }
    });
  }
}
