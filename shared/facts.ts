import type { Day, Timestamp } from './days.ts';

export const CATEGORIES = ['user_pref', 'project', 'tool', 'general'] as const;
export type Category = (typeof CATEGORIES)[number];

export const ORIGINS = ['said', 'confirmed', 'inferred'] as const;
export type Origin = (typeof ORIGINS)[number];

export type VersionStatus = 'current' | 'changed' | 'ended' | 'corrected' | 'merged';

/** The conversation turn that wrote a version. It never holds a chat's title. */
export interface Provenance {
  via: string | null;
  platform: string | null;
  chatType: string | null;
  chatId: string | null;
  threadId: string | null;
  sessionId: string | null;
  userId: string | null;
  userName: string | null;
  origin: string | null;
}

/** One wording of an entry. */
export interface Wording {
  versionId: number;
  seq: number;
  content: string;
  /** One of CATEGORIES when we wrote it; other writers may use any. */
  category: string;
  /** As stored: the user's tags, then the keywords line. See tags.ts. */
  tags: string;
  status: VersionStatus;
  /** Null when the start is unknown. */
  validFrom: Day | null;
  validTo: Day | null;
  /** False when it is only known to have ended at some time before `validTo`. */
  validToExact: boolean;
  recordedAt: Timestamp;
  recordedOn: Day;
  closedAt: Timestamp | null;
  supersedes: number | null;
  supersededBy: number | null;
  /** The fact's trust when this version was closed. */
  trust: number | null;
  source: Provenance;
  /** Set if its source keeps no history, so that its dates come from the agent's chats. */
  rebuilt?: {
    /** The last day on which it is known not to have been there yet. */
    notBefore: Day | null;
    /** Null while it is current. */
    lastSeenOn: Day | null;
    /** It replaced a wording that is not on record. */
    afterGap: boolean;
    /** The chat that replaced or removed it. */
    endedBy: Provenance | null;
  };
}

/** One wording of a fact. A row that has no history yet reads as one `legacy` version, with id 0. */
export interface Version extends Wording {
  factId: number;
}

/** A current fact: one row of `facts`. */
export interface Fact {
  factId: number;
  content: string;
  category: string;
  tags: string;
  trust: number;
  retrievalCount: number;
  helpfulCount: number;
  createdAt: Timestamp;
  updatedAt: Timestamp;
}

export interface Tombstone {
  factId: number;
  forgottenAt: Timestamp;
  /** How many distinct wordings it can recognise. */
  wordings: number;
}

export interface ForgottenBefore {
  /** Null where the file has no tombstone of it. */
  factId: number | null;
  forgottenAt: Timestamp;
}

/** `held` is what was true on a day; `believed` is what the agent had on record at its end. */
export type Clock = 'held' | 'believed';

export interface AsOf {
  day: Day;
  clock: Clock;
}

export type UndeterminedReason = 'start_unknown' | 'end_inexact' | 'before_history';

/** UTF-16 offsets into a text; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}
