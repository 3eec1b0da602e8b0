import { CalendarX, CheckCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import type { InboxEntry } from '../../../shared/contract/review.ts';
import { type Command, useCommands, useOpenStore } from '../../app/index.ts';
import { Button, describeEnded, ErrorBanner, plural } from '../../ui/index.ts';
import { useVerdicts } from './use-verdicts.ts';

/** One verdict on all the listed items, which are of one kind. Both can be undone. */
export function DecideAll({ entries, canEnd }: { entries: InboxEntry[]; canEnd: boolean }): ReactElement {
  const { readOnly } = useOpenStore();
  const { decide, dismiss, isPending, error } = useVerdicts();
  const kind = entries[0]?.kind;
  const facts = entries.flatMap((entry) => entry.facts.slice(kind === 'duplicate' ? 1 : 0));
  const end: Command = {
    id: 'review.endAll',
    title:
      kind === 'duplicate' ? `End all ${plural(facts.length, 'copy', 'copies')}` : `End all ${facts.length}`,
    group: 'Review',
    icon: CalendarX,
    keys: 'shift+e',
    run: () => decide({ kind: 'end', facts }, describeEnded),
  };
  const dismissAll: Command = {
    id: 'review.dismissAll',
    title: `Dismiss all ${entries.length}`,
    group: 'Review',
    icon: CheckCheck,
    keys: 'shift+d',
    run: () => dismiss(entries, `Dismissed ${plural(entries.length, 'item')}`),
  };
  const mayEnd =
    (canEnd || facts.every(({ factId }) => !factId)) &&
    !readOnly &&
    ['duplicate', 'passed', 'junk', 'low_trust', 'inferred'].includes(kind ?? '');
  const commands = mayEnd ? [end, dismissAll] : [dismissAll];
  useCommands(commands);
  return (
    <>
      {commands.map(({ id, title, icon, keys, run }) => (
        <Button key={id} size="small" icon={icon} keys={keys} isDisabled={isPending} onPress={run}>
          {title}
        </Button>
      ))}
      <ErrorBanner error={error} />
    </>
  );
}
