import type { Person } from './chats.ts';
import type { Timestamp } from './days.ts';
import type { EntryKind, Ref } from './entries.ts';
import type { Erasure, ShownText } from './trace.ts';

/** It names them; they wrote it; a turn that names them wrote it; or it is only close in meaning. */
export type Why = 'names' | 'theirs' | 'turn' | 'close';

export interface SubjectEntry {
  id: string;
  store: string;
  ref: Ref;
  kind: EntryKind;
  /** A note's file, or a skill's name. */
  place: string | null;
  why: Why;
  /** It goes whole; it loses some claims; or only its past goes. */
  action: 'forget' | 'cut' | 'blank';
  /** What it says now, with what is theirs marked. Null if it has ended. */
  now: ShownText | null;
  /** The earlier wordings that are theirs. */
  past: ShownText[];
}

export interface SubjectTurn {
  id: string;
  chatId: string;
  chatName: ShownText;
  /** In milliseconds since 1970. */
  at: number;
  speaker: string | null;
  why: Exclude<Why, 'turn'>;
  /** The start of each side, or of a turn that only names them, the sentences that do. */
  user: ShownText;
  answer: ShownText;
}

export interface Findings {
  entries: SubjectEntry[];
  turns: SubjectTurn[];
}

export interface Subject extends Findings {
  /** All that they are sought by: what was typed, aliases, and the names of their accounts. */
  names: string[];
  /** Shorter and longer names that may be theirs too. They are sought only once they are added. */
  maybe: string[];
  authors: Person[];
  /** What could not be read or listed. */
  problems: string[];
  /** The models are on, and there is a name or topic to compare with. */
  canSuggest: boolean;
  /** Stands for all this, until `trace.close`. */
  token: string;
}

/** Each list has the closest first. */
export interface Suggestions extends Findings {
  /** How many turns were compared, of how many. */
  read: { turns: number; of: number };
}

/** It holds no memory text. */
export interface SubjectReceipt {
  /** Those that went whole. */
  refs: Ref[];
  /** How many were emptied. */
  turns: number;
  copies: Erasure;
  /** How many secrets and names are watched for from now on. */
  watched: number;
}

export interface SubjectExport {
  entries: number;
  turns: number;
  text: string;
}

export interface Watch {
  id: string;
  since: Timestamp;
  words: number;
}

/** What is ticked at first. The rest may as well be about somebody else. */
export const isSure = ({ why }: { why: Why }): boolean => why === 'names' || why === 'theirs';

export const ENTRY_ACTIONS: Record<SubjectEntry['action'], string> = {
  forget: 'Forget it whole',
  cut: 'Cut what is theirs',
  blank: 'Blank its past only',
};

export const WHY_HEADINGS: Record<Why, string> = {
  names: 'Names them',
  theirs: 'Came from them',
  turn: 'Written by the same turns',
  close: 'Close in meaning',
};
