import { z } from 'zod';
import type { Timestamp } from '../days.ts';
import type { EntryKind, Ref } from '../entries.ts';
import { LIMITS } from '../limits.ts';
import type { Erasure, ShownText } from '../trace.ts';
import { call, job, memory, name, path, text } from './call.ts';
import type { Person } from './chats.ts';
import { mended, type Trace } from './trace.ts';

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

export interface SubjectTrace extends Trace {
  /** The exact copies, but for those in entries that are to stay. */
  ticked: string[];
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

const words = z.array(text(LIMITS.query)).max(LIMITS.traceTexts).default([]);
const chosen = { token: name, ids: z.array(name) };
const exporting = { ...chosen, format: z.enum(['text', 'json']), revealSecrets: z.boolean().optional(), job };

export const subjectCalls = {
  /** Those who have chatted with the agent or taught it. */
  'subject.people': call(memory).returns<Person[]>(),
  /** By a name or topic, an author (`PLATFORM:ID`) or a chat's id. It writes nothing. */
  'subject.find': call({
    ...memory,
    name: name.optional(),
    author: name.optional(),
    chat: name.optional(),
    /** Further names. */
    also: words,
    /** Those of `names` that are not wanted. */
    except: words,
    job,
  }).returns<Subject>(),
  /** What else is close in meaning. It can then be chosen too. After erasing, what still is. */
  'subject.suggest': call({ token: name, job }).returns<Suggestions>(),
  /** Looks everywhere for copies of what is chosen. */
  'subject.trace': call({
    ...chosen,
    /** Also empties the turns that only name them. */
    wholeTurns: z.boolean().optional(),
    texts: words,
    except: z.array(text(LIMITS.query)).default([]),
    job,
  }).returns<SubjectTrace>(),
  /** `token` is from `subject.trace`. Asked again, it gives the same receipt. */
  'subject.erase': call({ token: name, matchIds: z.array(name), mended, job }).returns<SubjectReceipt>(),
  'subject.export': call(exporting).returns<SubjectExport>(),
  'subject.save': call({ ...exporting, path }).returns<SubjectExport>(),
  'subject.watches': call(memory).returns<Watch[]>(),
  'subject.unwatch': call({ ...memory, id: name }).returns<null>(),
};
