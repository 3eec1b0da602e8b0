import type { z } from 'zod';
import type { ResultOf } from './call.ts';
import { chatCalls } from './chats.ts';
import { consolidationCalls } from './consolidation.ts';
import { conversationCalls } from './conversations.ts';
import { entityCalls } from './entities.ts';
import { factCalls } from './facts.ts';
import { forgetCalls } from './forget.ts';
import { guardCalls } from './guard.ts';

import { historyCalls } from './history.ts';
import { type JobEvent, jobCalls } from './jobs.ts';
import { memoryCalls } from './memory.ts';
import { modelCalls } from './models.ts';
import { type NoteEvent, noteCalls } from './notes.ts';
import { recallCalls } from './recall.ts';
import { replaceCalls } from './replace.ts';
import { reviewCalls } from './review.ts';
import { type SetupEvent, setupCalls } from './setup.ts';
import { sourceCalls } from './sources.ts';
import { type StoreEvent, storeCalls } from './stores.ts';
import { subjectCalls } from './subject.ts';
import { tabCalls } from './tabs.ts';
import { traceCalls } from './trace.ts';
import { transferCalls } from './transfer.ts';
import { undoCalls } from './undo.ts';

/** Every call, named once. IPC and HTTP serve it, and the renderer's client is derived from it. */
export const contract = {
  ...jobCalls,
  ...storeCalls,
  ...memoryCalls,
  ...factCalls,
  ...forgetCalls,
  ...historyCalls,
  ...setupCalls,
  ...guardCalls,
  ...modelCalls,
  ...replaceCalls,
  ...sourceCalls,
  ...recallCalls,
  ...entityCalls,
  ...noteCalls,
  ...chatCalls,
  ...conversationCalls,
  ...traceCalls,
  ...subjectCalls,
  ...reviewCalls,
  ...consolidationCalls,
  ...transferCalls,
  ...tabCalls,
  ...undoCalls,
};

/** Earlier names of calls, which go on working. */
export const RENAMED: Record<string, CallName> = {
  'facts.page': 'memory.page',
  'facts.pick': 'memory.pick',
  'facts.facets': 'memory.facets',
  'facts.activity': 'memory.activity',
  'facts.quarantine': 'memory.quarantine',
  'facts.bulk': 'memory.bulk',
  'facts.undo': 'memory.undo',
};

export type Contract = typeof contract;
export type CallName = keyof Contract;
export type Input<Name extends CallName> = z.input<Contract[Name]['input']>;
export type Result<Name extends CallName> = ResultOf<Contract[Name]>;

/** `api.restarted` follows a new worker or a new connection: events may have been missed. */
export type AppEvent = StoreEvent | JobEvent | SetupEvent | NoteEvent | { type: 'api.restarted' };
