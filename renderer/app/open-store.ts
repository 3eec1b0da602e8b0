import { createContext, use } from 'react';
import type { StoreInfo } from '../../shared/contract/stores.ts';

export const OpenStore = createContext<StoreInfo | null>(null);

/** The store of a view that `needsStore`. */
export function useOpenStore(): StoreInfo {
  const info = use(OpenStore);
  if (!info) throw new Error('useOpenStore is only for views that set needsStore');
  return info;
}
