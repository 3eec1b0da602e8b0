import { z } from 'zod';
import type { State, StateFile } from '../../../platform/state.ts';

/** A store of the bundled provider has no table in which to note a pending scrub, so we note it. */
const DEBTS: StateFile<{ stores: string[] }> = {
  name: 'pending-scrubs',
  version: 1,
  schema: z.object({ stores: z.array(z.string()).default([]) }),
};

export const owesScrub = (state: State, path: string): boolean => state.read(DEBTS).stores.includes(path);

export function noteScrubDebt(state: State, path: string, owed: boolean): void {
  if (owesScrub(state, path) === owed) return;
  try {
    state.update(DEBTS, (data) => {
      data.stores = owed ? [...data.stores, path] : data.stores.filter((store) => store !== path);
    });
  } catch {
    // A data folder that cannot be written must not keep a secret in the store. The receipt still says "pending".
  }
}
