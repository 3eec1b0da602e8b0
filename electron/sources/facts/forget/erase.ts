import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../../../../shared/failure.ts';
import { digest } from '../../../platform/confirmations.ts';
import type { Work } from '../../../platform/jobs.ts';
import { revisionOf } from '../revision.ts';
import {
  type ForgetPlan,
  type Forgotten,
  forget,
  planForget,
  type ScrubState,
  type Store,
  scrub,
  scrubPending,
} from '../store/index.ts';

export interface EraseInput {
  /** Empty to finish a pending scrub and nothing more. */
  factIds: number[];
  /** The plan that the user agreed to. */
  expect?: string | undefined;
  /** Between the commit and the rewrite, for a waiting agent to get its write in. */
  pauseMs?: number;
}

export interface Scrubbed {
  forgotten: Forgotten;
  scrub: ScrubState;
}

const NOTHING: Forgotten = { facts: [], factIds: [], versions: 0, texts: [], entities: [] };

/** Changes whenever anything that a preview shows does. */
export function planDigest({ facts, entities }: ForgetPlan): string {
  return digest([
    facts.map((fact) => [fact.factId, revisionOf(fact, 'labels')]),
    entities.map(({ name }) => name),
  ]);
}

/** Deletes facts in one transaction, then rewrites the file once. It blocks the thread while it does. */
export async function eraseAndScrub(
  store: Store,
  input: EraseInput,
  { progress }: Work = {},
): Promise<Scrubbed> {
  const { factIds, expect, pauseMs = 0 } = input;
  let forgotten = NOTHING;
  if (factIds.length > 0) {
    progress?.({ label: 'Erasing every version', done: 0 });
    forgotten = await store.write((tx) => {
      if (expect !== undefined && expect !== planDigest(planForget(store, factIds))) {
        throw new Failure(
          'stale',
          'Something has changed since the preview. Nothing was forgotten: look again.',
        );
      }
      return forget(tx, factIds);
    });
    await sleep(pauseMs);
  }
  if (!scrubPending(store)) return { forgotten, scrub: 'done' };
  progress?.({ label: 'Rewriting the file', done: 0 });
  return { forgotten, scrub: await scrub(store) };
}
