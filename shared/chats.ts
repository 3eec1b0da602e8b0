import type { EntryKind, Ref } from './entries.ts';
import type { Span } from './facts.ts';
import type { Finding } from './findings.ts';

export const CHATS_PER_PAGE = 50;
export const CHAT_TURNS_PER_PAGE = 30;

export interface Screened {
  text: string;
  findings: Finding[];
}

/** An account on one platform. A chat at the terminal has none. */
export interface Person {
  /** `PLATFORM:USER` */
  id: string;
  name: string;
}

export interface ChatSummary {
  /** Of its first session. Compression goes on in further sessions, whose ids name the same chat. */
  id: string;
  /** Its title, or else how it began. */
  name: Screened;
  platform: string | null;
  person: Person | null;
  /** Epoch milliseconds. */
  lastAt: number;
}

export interface ChatList {
  profile: string;
  /** Those that have a state.db. */
  profiles: string[];
  platforms: string[];
  people: Person[];
  chats: (ChatSummary & { match: (Screened & { spans: Span[] }) | null })[];
  /** How many pass the filters, whatever the words. */
  total: number;
  more: boolean;
}

/** A memory in the words that a chat has for it. */
export interface ChatMemory {
  /** `context` is from another provider or a hook, and cannot be told apart into memories. */
  kind: EntryKind | 'context';
  /** Of the entry as it is today. Null if there is none. */
  ref: Ref | null;
  /** The note of which this fact is a copy. Changing the fact alone would leave that in every prompt. */
  copyOf: Ref | null;
  /** Empty if it was forgotten. */
  content: string;
  findings: Finding[];
  /** A note's file, or a skill's name. */
  place: string | null;
  /** `untracked`: it is not among the memories that we list, such as a skill that came with Hermes. */
  state: 'current' | 'changed' | 'gone' | 'forgotten' | 'untracked';
  /** What it says today, if that differs. */
  now: Screened | null;
}

export interface Given extends ChatMemory {
  via: 'recall' | 'prompt' | 'tool';
  /** It shares words with the answer. */
  echoed: boolean;
}

export interface Written extends ChatMemory {
  action: 'add' | 'replace' | 'remove';
}

/** What was said, and all that the agent did until the next thing was said. */
export interface ChatTurn {
  id: number;
  at: number;
  user: Screened;
  answer: Screened;
  tools: string[];
  given: Given[];
  /** Given in earlier turns of this page, and sharing words with this answer. */
  earlier: Given[];
  wrote: Written[];
  /** Whose recall the model got. Ours comes through the guard's switch. */
  recalledBy: 'provider' | 'palimpsest';
  /** What state.db does not record of this turn. */
  unknown: ('recall' | 'notes')[];
}

export interface Chat extends ChatSummary {
  profile: string;
  /** The store that this chat's facts are in, or would be. */
  store: string;
  /** Why memories could not be compared with today's. */
  problem: string | null;
  turns: ChatTurn[];
  /** The turn that has the words that were asked for. */
  matchId: number | null;
  /** The place of `turns` among all of them. */
  offset: number;
  total: number;
}

export interface ChatUse extends ChatSummary {
  turns: number;
  /** It was learnt from one person and sent in another's chat. */
  otherPerson: boolean;
}

export interface Usage {
  profile: string;
  /** Turns in which it was recalled or opened, or in whose prompt it was. */
  turns: number;
  chatCount: number;
  otherPeopleCount: number;
  learntFrom: Person | null;
  /** Other people's first, then the latest. */
  chats: ChatUse[];
}
