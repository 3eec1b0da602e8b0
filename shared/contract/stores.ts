import type { Day } from '../days.ts';
import type { FailureData } from '../failure.ts';
import type { Withholding } from '../findings.ts';
import { call, memory, profile, store } from './call.ts';

export interface StoreInfo {
  /** With symlinks resolved. Events and later calls use this spelling. */
  path: string;
  /** The Hermes profiles that read this file. */
  profiles: string[];
  /** The profile whose notes and skills are listed with it, if any. */
  profile: string | null;
  /** False while the agent has stored no fact, so that there is no file. */
  exists: boolean;
  /** The agent's memory provider, if it is one that we cannot see into. */
  unseenProvider: string | null;
  /** Why some notes, skills or LanceDB rows are missing from the list. */
  unreadable: string[];
  sample: boolean;
  /** False for a file of the old bundled provider: no versions, no end or revert, no tombstones. */
  history: boolean;
  /** Whether the agent's chats can tell the past of what keeps none. */
  rebuilt: boolean;
  /** False where the agent's provider withholds nothing from recall. */
  withholds: Withholding;
  /** Why the file cannot be written, if so. */
  readOnly: FailureData | null;
  /** Forgotten text may still be in the file's bytes. We keep retrying. */
  scrubPending: boolean;
  bytes: number;
  timezone: string;
  today: Day;
  /** A mirror is a fact that is one memory with a note. */
  counts: {
    facts: number;
    ended: number;
    forgotten: number;
    notes: number;
    skills: number;
    rows: number;
    mirrors: number;
  };
}

/** What the window shows first. */
export interface Start {
  profile: string | null;
  /** Null when there is no file to open. */
  store: string | null;
  /** `store`; or, for a profile with only notes or skills, where its store would be. */
  opens: string | null;
}

export const storeCalls = {
  'stores.start': call({ profile: profile.optional() }).returns<Start>(),
  /** Opens the file if need be, and fails with the cause if it cannot. It never creates one. */
  'stores.info': call(memory).returns<StoreInfo>(),
  /** Makes an empty store, for a profile whose agent has stored nothing yet. */
  'stores.create': call({ store }).returns<StoreInfo>(),
  /** Builds the sample memory in a scratch folder. */
  'stores.sample': call({}).returns<StoreInfo>(),
};

/** Anything read from the store, or from the notes and skills beside it, is out of date, whoever wrote. */
export type StoreEvent = { type: 'stores.changed'; store: string };
