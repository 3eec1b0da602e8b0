import type { Edit } from '../../../../shared/contract/facts.ts';
import { editWithUndo, offerUndo, openForget, refreshStore } from '../../../app/index.ts';
import { formatMoment, toast } from '../../../ui/index.ts';

function describe({ status, factId }: Edit): string {
  if (status === 'unchanged') return 'Nothing was different';
  if (status === 'exists') return `Fact #${factId} already says that`;
  return `${status.charAt(0).toUpperCase()}${status.slice(1)} fact #${factId}`;
}

/** Says what a saved draft did, and offers to take it back. */
export async function announce(store: string, edit: Edit): Promise<void> {
  if (edit.status === 'added') {
    void refreshStore(store);
    offerUndo(describe(edit), () => openForget([edit.factId], store));
  } else {
    const endedInstead = edit.status === 'exists' && edit.undo.length > 0;
    await editWithUndo(store, edit, `${describe(edit)}${endedInstead ? ', so this one was ended' : ''}`);
  }
  if (edit.forgottenBefore) {
    const { factId, forgottenAt } = edit.forgottenBefore;
    toast(`The same text was forgotten on ${formatMoment(forgottenAt)}, as fact #${factId}.`, {
      tone: 'warning',
    });
  }
}
