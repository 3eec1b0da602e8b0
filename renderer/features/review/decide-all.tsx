import { CalendarX, CheckCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { allCan } from '../../../shared/entries.ts';
import type { InboxEntry } from '../../../shared/review.ts';
import { type Command, useCommands, useOpenStore } from '../../app/index.ts';
import { Button, ErrorBanner, plural } from '../../ui/index.ts';
import { describeGone, isFact } from './choices.ts';
import { useVerdicts } from './use-verdicts.ts';

/** Other kinds need a look at each item, as an entry may have claims that still hold. */
const ENDED_TOGETHER = ['duplicate', 'junk', 'low_trust', 'inferred'];

/** One verdict on all the listed items, which are of one kind. Both can be undone. */
export function DecideAll({ entries, canEnd }: { entries: InboxEntry[]; canEnd: boolean }): ReactElement {
  const { readOnly } = useOpenStore();
  const { decide, dismiss, isPending, error } = useVerdicts();
  const kind = entries[0]?.kind;
  const facts = entries.flatMap((entry) => entry.facts.slice(kind === 'duplicate' ? 1 : 0));
  const verb = canEnd && facts.every(isFact) ? 'End' : 'Remove';
  const end: Command = {
    id: 'review.endAll',
    title:
      kind === 'duplicate'
        ? `${verb} all ${plural(facts.length, 'copy', 'copies')}`
        : `${verb} all ${facts.length}`,
    group: 'Review',
    icon: CalendarX,
    keys: 'shift+e',
    run: () => decide({ kind: 'end', facts }, describeGone),
  };
  const dismissAll: Command = {
    id: 'review.dismissAll',
    title: `Dismiss all ${entries.length}`,
    group: 'Review',
    icon: CheckCheck,
    keys: 'shift+d',
    run: () => dismiss(entries, `Dismissed ${plural(entries.length, 'item')}`),
  };
  const mayEnd = !readOnly && ENDED_TOGETHER.includes(kind ?? '') && allCan('end', facts);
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
