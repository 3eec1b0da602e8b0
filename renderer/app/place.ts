// Keeps the user's place in a browser: across a reload, and for Back and Forward.
import type { StoreApi } from 'zustand';
import type { Ref } from '../../shared/entries.ts';
import type { AsOf } from '../../shared/facts.ts';
import { call } from './api.ts';
import { useSession, type ViewParams } from './session.ts';

/** Browsers write history entries to disk, so this holds nothing that was typed or remembered. */
interface Place {
  profile: string | null;
  store: string | null;
  view: string;
  ref: Ref | null;
  asOf: AsOf | null;
}

const SETTLE_MS = 150;

const tab: string = history.state?.tab ?? crypto.getRandomValues(new Uint32Array(4)).join('-');
const typedParts = new Map<string, { store: StoreApi<object>; read(): object }>();
/** By the numbers of this page's history entries. A view's parameters may hold text. */
const paramsAt = new Map<number, ViewParams>();

/** Names the part of a feature's state that a reload should not lose. */
export function keepAcrossReload<State extends object>(
  name: string,
  store: StoreApi<State>,
  pick: (state: State) => Partial<State>,
): void {
  typedParts.set(name, { store: store as unknown as StoreApi<object>, read: () => pick(store.getState()) });
}

function settled(work: () => void): () => void {
  let timer: number | undefined;
  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(work, SETTLE_MS);
  };
}

function goToEntry(): void {
  const { place, step }: { place?: Place; step?: number } = history.state ?? {};
  if (!place) return;
  const { view, ...rest } = place;
  useSession.setState({ ...rest, view: { id: view, params: paramsAt.get(step ?? 0) ?? {} } });
}

/** Another view or memory is a new entry. Another row or day only updates the entry. */
function record(): void {
  const { profile, store, view, ref, asOf } = useSession.getState();
  const before: Place | undefined = history.state?.place;
  const isNew =
    before?.store && (before.view !== view.id || before.store !== store || before.profile !== profile);
  const step: number = (history.state?.step ?? 0) + (isNew ? 1 : 0);
  paramsAt.set(step, view.params);
  const entry = { ...history.state, tab, step, place: { profile, store, view: view.id, ref, asOf } };
  if (isNew) history.pushState(entry, '');
  else history.replaceState(entry, '');
}

function followPlace(): void {
  record();
  // Browsers limit how often history may be written, and the slider moves faster than that.
  const recordSoon = settled(record);
  useSession.subscribe((now, before) =>
    now.view !== before.view || now.store !== before.store ? record() : recordSoon(),
  );
  addEventListener('popstate', goToEntry);
}

async function followTyping(): Promise<void> {
  let sent = await call('tabs.kept', { tab });
  const kept: Record<string, object> = JSON.parse(sent ?? '{}');
  const send = settled(() => {
    const typed = JSON.stringify(
      Object.fromEntries([...typedParts].map(([name, { read }]) => [name, read()])),
    );
    // If it is lost, so is only a search box's text, and only on a reload.
    if (typed !== sent) call('tabs.keep', { tab, typed }).catch(() => {});
    sent = typed;
  });
  for (const [name, { store }] of typedParts) {
    store.setState(kept[name] ?? {});
    store.subscribe(send);
  }
}

/** Goes back to where the tab was before a reload, if anywhere, and keeps track from then on. */
export async function keepPlace(): Promise<void> {
  if (history.state?.place?.store) goToEntry();
  await followTyping();
  followPlace();
}
