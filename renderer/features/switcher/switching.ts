import { create } from 'zustand';
import { call, openStore } from '../../app/index.ts';

export const useSwitcher = create(() => ({ isOpen: false }));

/** Opens the fullest of the stores that the profile's agent uses. */
export async function openProfile(profile: string): Promise<void> {
  const stores = await call('setup.stores', { profile });
  stores.sort((a, b) => Number(b.inUse) - Number(a.inUse) || (b.facts ?? -1) - (a.facts ?? -1));
  openStore(stores[0]?.path ?? null, profile);
}
