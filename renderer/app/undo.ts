import { create } from 'zustand';
import type { UndoStep } from '../../shared/contract/memory.ts';
import { countByKindInWords } from '../../shared/entries.ts';
import { toast } from '../ui/toast.tsx';
import { call, queryClient, refresh, refreshStore } from './api.ts';
import { runCommand } from './commands.ts';
import type { Named } from './session.ts';
import { memoryAt } from './session.ts';

/** The user's latest edit, if it can be taken back. */
export const useUndo = create<{ undo: (() => unknown) | null; dismiss(): void }>(() => ({
  undo: null,
  dismiss: () => undefined,
}));

export function clearUndo(): void {
  useUndo.getState().dismiss();
  useUndo.setState({ undo: null });
}

/** Says what was done, with Undo on the toast and on its key. */
export function offerUndo(message: string, undo: () => unknown): void {
  clearUndo();
  const action = { label: 'Undo', keys: 'mod+z', run: () => runCommand('undo') };
  useUndo.setState({ undo, dismiss: toast(message, { action }) });
}

async function undoSteps(memory: Named, steps: UndoStep[]): Promise<void> {
  const { refs: done, skipped } = await call('memory.undo', { ...memory, steps });
  void refreshStore(memory.store);
  const [first] = skipped;
  if (!first) toast('Undone');
  else if (done.length === 0) toast(`Not undone. ${first.reason}`, { tone: 'warning' });
  else
    toast(`Undone, except for ${countByKindInWords(skipped.map(({ ref }) => ref))}. ${first.reason}`, {
      tone: 'warning',
    });
}

/** Awaits an edit, announces it and offers Undo. A failure is thrown for the caller to show. */
export async function editWithUndo<Outcome extends { undo: UndoStep[] }>(
  store: string,
  edit: Promise<Outcome> | Outcome,
  message: string | ((outcome: Outcome) => string),
): Promise<Outcome> {
  const memory = memoryAt(store);
  const outcome = await edit;
  void refreshStore(store);
  const text = typeof message === 'string' ? message : message(outcome);
  if (outcome.undo.length > 0) offerUndo(text, () => undoSteps(memory, outcome.undo));
  else toast(text);
  return outcome;
}

/** After a forget: no cached answer may show the text again, and there is no edit left to undo. */
export async function dropForgotten(store?: string): Promise<void> {
  clearUndo();
  queryClient.removeQueries({ type: 'inactive' });
  await (store ? refreshStore(store) : refresh());
}
