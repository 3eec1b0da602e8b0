import { isFailure } from '../../../shared/failure.ts';
import type { Profile } from '../../../shared/hermes.ts';
import { runTask } from '../../platform/run-task.ts';
import { TRACE_LIMITS } from './limits.ts';
import type { ScanResult, SweepInput } from './sweep.ts';
import { liveStores } from './trace-session.ts';

export interface OtherStore {
  path: string;
  factIds: number[];
}

/** The live stores besides `store` in which a fact says one of `texts`. A mention only: it vouches for no other. */
export async function otherStoresSaying(
  texts: string[],
  store: string,
  profiles: Profile[],
): Promise<OtherStore[]> {
  const stores = liveStores(profiles).filter((path) => path !== store);
  if (stores.length === 0 || texts.length === 0) return [];
  const input: SweepInput = { texts, roots: { homes: [], stores }, limits: TRACE_LIMITS };
  const scanned = await runTask<ScanResult[]>('sweep', input).catch((error) => {
    if (!isFailure(error)) throw error;
    return [];
  });
  return scanned.flatMap(({ path, kind, matches = [] }) => {
    const factIds = matches.flatMap((match) => ('factId' in match ? [match.factId] : []));
    return kind === 'store' && factIds.length > 0 ? [{ path, factIds }] : [];
  });
}
