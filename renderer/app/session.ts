import { useMemo } from 'react';
import { create } from 'zustand';
import type { StoreInfo } from '../../shared/contract/stores.ts';
import type { Ref } from '../../shared/entries.ts';
import { factIdOf, factRef, KIND_CAN, kindOfRef } from '../../shared/entries.ts';
import type { AsOf } from '../../shared/facts.ts';
import { isSample, SAMPLE_PROFILE } from '../../shared/sample.ts';
import { useApi } from './api.ts';

export type ViewParams = Record<string, string | number | undefined>;

export type FactRequest =
  | { mode: 'add'; content?: string }
  /** `edit` asks whether it changed or was wrong. On an ended fact it resumes. */
  | { mode: 'edit' | 'change' | 'correct' | 'end' | 'revert'; factId: number; content?: string };

/** `text` edits a note or a skill. */
export type EditorRequest = FactRequest | { mode: 'addNote' } | { mode: 'text'; ref: Ref };

/** How calls name a memory: a store, with the notes and skills of the profile if that reads it. */
export interface Named {
  store: string;
  profile?: string;
}

/** What the window is looking at. It lives in memory only. */
interface Session {
  profile: string | null;
  /** The path of the open store. */
  store: string | null;
  view: { id: string; params: ViewParams };
  /** The entry that is open beside the list. */
  ref: Ref | null;
  /** Null for the present. */
  asOf: AsOf | null;
  // A dialog keeps the store that it was opened on, whatever is opened behind it.
  editor: (EditorRequest & { memory: Named }) | null;
  forgetting: { memory: Named; refs: Ref[]; afterwards?: (() => Promise<void>) | undefined } | null;
}

export const useSession = create<Session>(() => ({
  profile: null,
  store: null,
  view: { id: 'memory', params: {} },
  ref: null,
  asOf: null,
  editor: null,
  forgetting: null,
}));

const { setState, getState } = useSession;

export const goTo = (id: string, params: ViewParams = {}): void => setState({ view: { id, params } });

/** The profile stays as it is unless one is given. */
export function openStore(store: string | null, profile = getState().profile): void {
  const isSame = store === getState().store && profile === getState().profile;
  if (!isSame) setState({ store, profile, ref: null, asOf: null });
}

export const memoryAt = (store: string, profile = getState().profile): Named => ({
  store,
  profile: isSample(store) ? SAMPLE_PROFILE : (profile ?? undefined),
});

/** Null while none is open. */
export function useNamed(): Named | null {
  const [store, profile] = [useSession((session) => session.store), useSession((session) => session.profile)];
  return useMemo(() => (store ? memoryAt(store, profile) : null), [store, profile]);
}

export function showEntry(ref: Ref, store = getState().store): void {
  openStore(store);
  setState({ ref, view: { id: 'memory', params: {} } });
}

export const showFact = (factId: number, store?: string): void => showEntry(factRef(factId), store);

export function openEditor(request: EditorRequest, store = getState().store): void {
  if (store) setState({ editor: { ...request, memory: memoryAt(store) } });
}

/** The editor that suits the kind of entry. */
export function openEditorOf(ref: Ref, mode: 'edit' | 'correct', store?: string): void {
  if (!KIND_CAN[kindOfRef(ref)].edit) return;
  const factId = factIdOf(ref);
  openEditor(factId === undefined ? { mode: 'text', ref } : { mode, factId }, store);
}

export const closeEditor = (): void => setState({ editor: null });

/** `afterwards` runs once they are forgotten, and not if the user thinks better of it. */
export function openForget(refs: Ref[], store = getState().store, afterwards?: () => Promise<void>): void {
  if (store && refs.length > 0) setState({ forgetting: { memory: memoryAt(store), refs, afterwards } });
}

/** Undefined while no memory is open and readable. A view that `needsStore` uses `useOpenStore`. */
export function useStoreInfo(): StoreInfo | undefined {
  const { data, error } = useApi('stores.info', useNamed());
  return error ? undefined : data;
}
