import { create } from 'zustand';
import { byUse } from '../../../shared/setup.ts';
import { call, openStore } from '../../app/index.ts';

export const useSwitcher = create(() => ({ isOpen: false }));

export async function openProfile(profile: string): Promise<void> {
  const stores = await call('setup.stores', { profile });
  openStore(stores.sort(byUse)[0]?.path ?? (await call('stores.start', { profile })).opens, profile);
}
