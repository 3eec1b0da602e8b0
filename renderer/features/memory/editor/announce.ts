import type { Edited } from '../../../../shared/contract/memory.ts';
import { factIdOf } from '../../../../shared/entries.ts';
import { editWithUndo } from '../../../app/index.ts';
import { formatMoment, toast } from '../../../ui/index.ts';

function describe({ status, ref }: Edited): string {
  const factId = factIdOf(ref);
  if (status === 'unchanged') return 'Nothing was different';
  if (status === 'exists') return `Fact #${factId} already says that`;
  return `${status.charAt(0).toUpperCase()}${status.slice(1)} fact #${factId}`;
}

/** Says what a saved draft did, and offers to take it back. */
export async function announce(store: string, edit: Edited): Promise<void> {
  const endedInstead = edit.status === 'exists' && edit.ended !== undefined;
  await editWithUndo(store, edit, `${describe(edit)}${endedInstead ? ', so this one was ended' : ''}`);
  if (edit.forgottenBefore) {
    const { factId, forgottenAt } = edit.forgottenBefore;
    toast(
      `The same text was forgotten on ${formatMoment(forgottenAt)}${factId ? `, as fact #${factId}` : ''}.`,
      {
        tone: 'warning',
      },
    );
  }
}
