import { createContext, use, useMemo } from 'react';
import type { StoreInfo } from '../../shared/contract/stores.ts';
import type { Named } from './session.ts';

export const OpenStore = createContext<StoreInfo | null>(null);

/** The store of a view that `needsStore`. */
export function useOpenStore(): StoreInfo {
  const info = use(OpenStore);
  if (!info) throw new Error('useOpenStore is only for views that set needsStore');
  return info;
}

/** How calls name that memory. */
export function useMemory(): Named {
  const { path, profile } = useOpenStore();
  return useMemo(() => ({ store: path, profile: profile ?? undefined }), [path, profile]);
}
