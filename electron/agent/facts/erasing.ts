import type { ForgetReceipt } from '../../../shared/contract/forget.ts';
import { factRef } from '../../../shared/entries.ts';
import { isFailure } from '../../../shared/failure.ts';
import { forgetNow } from '../../engine/forget.ts';
import { requireHistory } from '../../sources/facts/revision.ts';
import type { Answer } from '../tool.ts';
import type { Action } from './action.ts';
import { required } from './arguments.ts';

const HINTS = {
  done: 'Erased only where it was named. Notes, transcripts and backups may hold copies: `palimpsest trace` finds them.',
  pending:
    'Its rows are deleted, but another program is reading the file, so the old bytes are still in it. ' +
    'The scrub is tried again at each write, or by forgetting the same id again.',
};

export const receiptJson = ({
  refs,
  factIds,
  versions,
  entities,
  scrub,
  files,
  stillIn,
}: ForgetReceipt): Answer => ({
  forgotten: true,
  refs,
  fact_ids: factIds,
  versions,
  entities,
  scrub,
  files,
  still_in: stillIn,
  hint: HINTS[scrub],
});

export const forget: Action = async (args, session) => {
  const factId = required(args, 'fact_id');
  const memory = session.memory();
  const { store, profiles } = memory.facts;
  const { state, mergedFrom, merge } = requireHistory(store, factId);
  const receipt = await forgetNow(memory, [factRef(factId)]);
  return {
    fact_id: factId,
    ...receiptJson(receipt),
    ...(profiles.length > 1 && { profiles: profiles.map(({ name }) => name) }),
    ...(state === 'forgotten' && { already: true }),
    ...(mergedFrom.length > 0 && { merged_copies: mergedFrom.map(({ fromFactId }) => fromFactId) }),
    ...(merge && { merged_into: merge.intoFactId }),
  };
};

/** The old spelling of forget, for which an unknown id is no error. */
export const remove: Action = async (args, session) => {
  const factId = required(args, 'fact_id');
  if (!session.existingMemory()) return { removed: false, fact_id: factId };
  try {
    const { already, scrub, hint } = await forget(args, session);
    return { removed: !already, fact_id: factId, scrub, hint };
  } catch (error) {
    if (!isFailure(error, 'not_found')) throw error;
    return { removed: false, fact_id: factId };
  }
};
