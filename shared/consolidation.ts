import type { Screened } from './chats.ts';
import type { Day } from './days.ts';
import type { Span } from './facts.ts';
import type { NoteFile } from './notes.ts';

export const SAYINGS_SHOWN = 3;

/** A turn in which the person said what a memory says. */
export interface Saying extends Screened {
  /** Any session of its chat. */
  chat: string;
  turn: number;
  /** Epoch milliseconds. */
  at: number;
  day: Day;
  /** The words of `text`, which is one sentence, that the memory has too. */
  matches: Span[];
}

export interface SaidAgain {
  times: number;
  days: number;
  /** The latest first. */
  turns: Saying[];
}

/** What a proposal does to a notes file, in code points. */
export interface RoomChange {
  file: NoteFile;
  used: number;
  /** Negative for room that is freed. */
  change: number;
  limit: number;
}

export const fits = ({ used, change, limit }: RoomChange): boolean => change <= 0 || used + change <= limit;

export interface Proposal {
  /** Copy a fact into the notes; move a note to the fact store; merge the second fact into the first; end a fact. */
  action: 'promote' | 'demote' | 'merge' | 'end';
  by: ('palimpsest' | 'dreaming')[];
  room?: RoomChange;
  said?: SaidAgain;
  /** Of a note: it has not come up after this day. */
  quietSince?: Day;
  /** What the dreaming plugin gives as its grounds. */
  dream?: { why: string; quotes: (Screened & { day: string })[] };
}

/** `warning` says what could not be done besides. Neither has memory text. */
export interface Settled {
  message: string;
  warning?: string;
}
