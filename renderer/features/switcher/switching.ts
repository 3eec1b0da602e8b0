import { useEffect } from 'react';
import { create } from 'zustand';
import { byUse } from '../../../shared/setup.ts';
import { call, openStore, useApi, useSession } from '../../app/index.ts';

export const useSwitcher = create(() => ({ isOpen: false }));

export async function openProfile(profile: string): Promise<void> {
  const stores = await call('setup.stores', { profile });
  openStore(stores.sort(byUse)[0]?.path ?? null, profile);
}

/** While nothing is open, opens the profile's first store as soon as its agent makes one. */
export function useFirstStore(): void {
  const profile = useSession((session) => (session.store ? null : session.profile));
  const { data } = useApi('setup.stores', profile ? { profile } : null, {
    pollEvery: 3_000,
    keepPrevious: false,
  });
  const made = data?.find(({ exists }) => exists)?.path;
  useEffect(() => {
    if (made) openStore(made);
  }, [made]);
}
