import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import type { OpenChat } from '../open-chats.ts';
import type { Erasure, Place, ShownText, TracedPlace } from '../trace.ts';
import { call, entries, job, name, profile, store, text } from './call.ts';

export interface Trace {
  places: TracedPlace[];
  /** Traced unasked: the entries' secrets, and their names that nothing else now mentions. */
  words: ShownText[];
  /** Also traced unasked: how a person said those entries in a chat, and how the agent's answer did. */
  sentences?: ShownText[];
  /** Stands for the texts and for exactly these matches, until `trace.close`. */
  token: string;
}

/** It holds no memory text. */
export interface TraceReceipt {
  places: Place[];
  /** The chats that had the text when it was traced and have not ended. One that is running has it in RAM. */
  openChats: OpenChat[];
  /** It was in a skill's description, which a running Hermes keeps for new chats too. */
  inSkillCache: boolean;
  /** Every profile has a working guard. A Hermes that was started before it was installed has not loaded it. */
  guarded: boolean;
  /** In milliseconds since 1970. */
  checkedAt: number;
}

/** What a note or a skill's line is to read after its cut, in the user's own words. */
export const mended = z.record(name, text(LIMITS.query)).optional();

export const traceCalls = {
  /** Looks for `texts`, and for every wording of the entries that are about to be forgotten. */
  'trace.find': call({
    texts: z.array(text(LIMITS.query)).max(LIMITS.traceTexts).default([]),
    /** Those of a trace's `words` and `sentences` that are not wanted. */
    except: z.array(text(LIMITS.query)).max(LIMITS.traceTexts).default([]),
    store: store.optional(),
    profile: profile.optional(),
    ...entries,
    job,
  }).returns<Trace>(),
  'trace.erase': call({ token: name, matchIds: z.array(name).min(1), mended, job }).returns<Erasure>(),
  /** Has Hermes delete these of the chats that the trace or its receipt last showed in a state.db, and compact the file. */
  'trace.eraseChats': call({ token: name, path: store, chatIds: z.array(name), job }).returns<Erasure>(),
  /** Looks everywhere again. */
  'trace.receipt': call({ token: name, job }).returns<TraceReceipt>(),
  /** Drops the texts from RAM. */
  'trace.close': call({ token: name }).returns<null>(),
};
