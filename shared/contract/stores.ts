import type { Day } from '../days.ts';
import type { FailureData } from '../failure.ts';
import { call, store } from './call.ts';

export interface StoreInfo {
  /** With symlinks resolved. Events and later calls use this spelling. */
  path: string;
  /** The Hermes profiles that read this file. */
  profiles: string[];
  sample: boolean;
  /** False for a file of the old bundled provider: no versions, no end or revert, no tombstones. */
  history: boolean;
  /** False where the agent's provider withholds nothing from recall. */
  withholds: boolean;
  /** Why the file cannot be written, if so. */
  readOnly: FailureData | null;
  /** Forgotten text may still be in the file's bytes. We keep retrying. */
  scrubPending: boolean;
  bytes: number;
  timezone: string;
  today: Day;
  counts: { facts: number; ended: number; forgotten: number };
}

/** What the window shows first. */
export interface Start {
  profile: string | null;
  /** Null when there is nothing to open. */
  store: string | null;
}

export const storeCalls = {
  'stores.start': call({}).returns<Start>(),
  /** Opens the file if need be, and fails with the cause if it cannot. It never creates one. */
  'stores.info': call({ store }).returns<StoreInfo>(),
  /** Makes an empty store, for a profile whose agent has stored nothing yet. */
  'stores.create': call({ store }).returns<StoreInfo>(),
  /** Builds the sample memory in a scratch folder. */
  'stores.sample': call({}).returns<StoreInfo>(),
};

/** Anything read from the store is out of date, whoever wrote. */
export type StoreEvent = { type: 'stores.changed'; store: string };
