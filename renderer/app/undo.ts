// The window's side of Undo. The stack itself is the engine's.

import type { Undoable } from '../../shared/contract/undo.ts';
import { countByKindInWords } from '../../shared/entries.ts';
import { isFailure } from '../../shared/failure.ts';
import { keepsOldText, TYPE_NEW } from '../../shared/open-chats.ts';
import { nameChats } from '../ui/open-chats.ts';
import { toast, toastError } from '../ui/toast.tsx';
import { call, queryClient, refresh, refreshStore } from './api.ts';
import { memoryAt, useSession } from './session.ts';

/** Takes away the one toast that offers Undo. */
let withdrawOffer = (): void => {};

useSession.subscribe((now, before) => {
  if (now.store !== before.store || now.profile !== before.profile) withdrawOffer();
});

function openPlace(): { store?: string; profile?: string } {
  const { store, profile } = useSession.getState();
  return store ? memoryAt(store) : { profile: profile ?? undefined };
}

/** Takes back the last action in the open memory, and says which that was. */
export async function undoLast(place = openPlace(), action?: number): Promise<void> {
  withdrawOffer();
  try {
    const undone = await call('undo.last', { ...place, action });
    const [first] = undone?.skipped ?? [];
    if (!undone) toast('There is nothing to undo here', { tone: 'neutral' });
    else if (!first) toast(`Undone: ${undone.name}`);
    else {
      const left = countByKindInWords(undone.skipped.map(({ ref }) => ref));
      toast(`Undone: ${undone.name}, except for ${left}. ${first.reason}`, { tone: 'warning' });
    }
  } catch (error) {
    if (isFailure(error, 'stale')) toast(error.message, { tone: 'warning' });
    else toastError(error);
  }
  void refresh();
}

/** Says what was done. With an `outcome`, Undo is offered only if that names an action. */
export function offerUndo(message: string, outcome?: Undoable, place = openPlace(), tone?: 'warning'): void {
  withdrawOffer();
  void refresh('undo.');
  const run = (): void => void undoLast(place, outcome?.action?.id);
  // The key acts on the open memory, which an edit made from a search of all memories may not be in.
  const keys = place.store === openPlace().store ? 'mod+z' : undefined;
  const advice = outcome?.openChats && keepsOldText(outcome.openChats, nameChats(outcome.openChats));
  // The advice says the same, and where.
  const said = advice ? message.replace(`; ${TYPE_NEW}`, '') : message;
  if (outcome && !outcome.action) toast(said, { tone, advice });
  else withdrawOffer = toast(said, { tone, advice, action: { label: 'Undo', keys, run } });
  for (const warning of outcome?.warnings ?? []) toast(warning, { tone: 'warning' });
}

/** Awaits an edit, announces it and offers Undo. A failure is thrown for the caller to show. */
export async function editWithUndo<Outcome extends Undoable>(
  store: string,
  edit: Promise<Outcome> | Outcome,
  message: string | ((outcome: Outcome) => string),
): Promise<Outcome> {
  const memory = memoryAt(store);
  const outcome = await edit;
  void refreshStore(store);
  offerUndo(typeof message === 'string' ? message : message(outcome), outcome, memory);
  return outcome;
}

/** After a forget: no cached answer may show the text again, and there is no edit left to undo. */
export async function dropForgotten(store?: string): Promise<void> {
  withdrawOffer();
  queryClient.removeQueries({ type: 'inactive' });
  await (store ? refreshStore(store) : refresh());
}
