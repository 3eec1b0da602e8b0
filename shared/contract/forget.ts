import { z } from 'zod';
import type { Ref } from '../entries.ts';
import type { Tombstone } from '../facts.ts';
import type { DocumentDetail, FactDetail } from '../listing.ts';
import type { Erasure } from '../trace.ts';
import { call, entries, job, memory, name, store } from './call.ts';
import { mended } from './trace.ts';

export interface ForgetPreview {
  /** The chosen facts, then the copies merged into them. */
  facts: FactDetail[];
  /** The chosen notes and skills. A note's mirror is among `facts`. */
  documents: DocumentDetail[];
  /** Names that no other fact is linked to. */
  entities: string[];
  /** Every profile that reads this file. */
  profiles: string[];
  /** The rewrite may keep the agent waiting for nearly as long as it will wait. */
  large: boolean;
  /** `forget.commit` needs it, and refuses it once any of these entries has changed. */
  token: string;
}

/** It holds no memory text. */
export interface ForgetReceipt {
  /** All that went of what was chosen, mirrors and merged copies included. */
  refs: Ref[];
  /** The facts among them. */
  factIds: number[];
  versions: number;
  entities: number;
  /** `pending` while another process keeps the old pages alive. */
  scrub: 'done' | 'pending';
  /** From reading the files' bytes afterwards. */
  files: { path: string; state: 'clean' | 'found' | 'unchecked'; note?: string }[];
  /** Other facts that still say the same, which is why a file can hold the words after a scrub. */
  stillIn: number[];
  /** Of the ticked copies. Its failures also name any chosen note or skill that could not be erased. */
  copies: Erasure;
}

export const forgetCalls = {
  'forget.preview': call({ ...memory, ...entries }).returns<ForgetPreview>(),
  /** Erases what was chosen, then the copies that were ticked in a trace. Asked again, it gives the same receipt. */
  'forget.commit': call({
    ...memory,
    ...entries,
    token: name,
    copies: z.object({ token: name, matchIds: z.array(name), mended }).optional(),
    job,
  }).returns<ForgetReceipt>(),
  'forget.tombstones': call(memory).returns<Tombstone[]>(),
  'forget.scrub': call({ store }).returns<'done' | 'pending'>(),
};
