import { create } from 'zustand';
import type { StoreInfo } from '../../shared/contract/stores.ts';
import type { AsOf } from '../../shared/facts.ts';
import { useApi } from './api.ts';

export type ViewParams = Record<string, string | number | undefined>;

export type EditorRequest =
  | { mode: 'add'; content?: string }
  /** `edit` asks whether it changed or was wrong. On an ended fact it resumes. */
  | { mode: 'edit' | 'change' | 'correct' | 'end' | 'revert'; factId: number; content?: string };

/** What the window is looking at. It lives in memory only. */
interface Session {
  profile: string | null;
  /** The path of the open store. */
  store: string | null;
  view: { id: string; params: ViewParams };
  /** The fact whose timeline is shown. */
  factId: number | null;
  /** Null for the present. */
  asOf: AsOf | null;
  // A dialog keeps the store that it was opened on, whatever is opened behind it.
  editor: (EditorRequest & { store: string }) | null;
  forgetting: { store: string; factIds: number[] } | null;
}

export const useSession = create<Session>(() => ({
  profile: null,
  store: null,
  view: { id: 'facts', params: {} },
  factId: null,
  asOf: null,
  editor: null,
  forgetting: null,
}));

const { setState, getState } = useSession;

export const goTo = (id: string, params: ViewParams = {}): void => setState({ view: { id, params } });

/** The profile stays as it is unless one is given. */
export function openStore(store: string | null, profile = getState().profile): void {
  setState(store === getState().store ? { profile } : { store, profile, factId: null, asOf: null });
}

export function showFact(factId: number, store = getState().store): void {
  openStore(store);
  setState({ factId, view: { id: 'facts', params: {} } });
}

export function openEditor(request: EditorRequest, store = getState().store): void {
  if (store) setState({ editor: { ...request, store } });
}

export function openForget(factIds: number[], store = getState().store): void {
  if (store && factIds.length > 0) setState({ forgetting: { store, factIds } });
}

/** Undefined while no store is open and readable. A view that `needsStore` uses `useOpenStore`. */
export function useStoreInfo(): StoreInfo | undefined {
  const store = useSession((session) => session.store);
  const { data, error } = useApi('stores.info', store ? { store } : null);
  return error ? undefined : data;
}
