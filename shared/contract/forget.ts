import { z } from 'zod';
import type { Tombstone } from '../facts.ts';
import { LIMITS } from '../limits.ts';
import type { FactDetail } from '../listing.ts';
import { call, id, job, name, store } from './call.ts';

export interface ForgetPreview {
  /** The chosen facts, then the copies merged into them. */
  facts: FactDetail[];
  /** Names that no other fact is linked to. */
  entities: string[];
  /** Every profile that reads this file. */
  profiles: string[];
  /** The rewrite may keep the agent waiting for nearly as long as it will wait. */
  large: boolean;
  /** `forget.commit` needs it, and refuses it once any of these facts has changed. */
  token: string;
}

/** It holds no memory text. */
export interface ForgetReceipt {
  factIds: number[];
  versions: number;
  entities: number;
  /** `pending` while another process keeps the old pages alive. */
  scrub: 'done' | 'pending';
  /** From reading the files' bytes afterwards. */
  files: { path: string; state: 'clean' | 'found' | 'unchecked'; note?: string }[];
  /** Other facts that still say the same, which is why a file can hold the words after a scrub. */
  stillIn: number[];
}

const factIds = z.array(id).min(1).max(LIMITS.batch);

export const forgetCalls = {
  'forget.preview': call({ store, factIds }).returns<ForgetPreview>(),
  'forget.commit': call({ store, factIds, token: name, job }).returns<ForgetReceipt>(),
  'forget.tombstones': call({ store }).returns<Tombstone[]>(),
  'forget.scrub': call({ store }).returns<'done' | 'pending'>(),
};
