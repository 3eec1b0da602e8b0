import { type ReactElement, useState } from 'react';
import type { Author, Contribution } from '../../../shared/contract/review.ts';
import { factRef } from '../../../shared/entries.ts';
import { openForget, useJob, useOpenStore } from '../../app/index.ts';
import {
  Dialog,
  ErrorBanner,
  ProgressBar,
  plural,
  RadioCards,
  Stack,
  SubmitOrCancel,
} from '../../ui/index.ts';
import { announce } from './use-verdicts.ts';

const fatesOf = (them: 'it' | 'them'): { id: 'end' | 'forget'; label: string; description: string }[] => [
  {
    id: 'end',
    label: `End ${them}`,
    description: 'No longer recalled. The history stays, and you can undo it.',
  },
  { id: 'forget', label: `Forget ${them}`, description: 'Erased for good, after a preview.' },
];

export function TakeBackDialog(props: {
  teacher: Author;
  contributions: Contribution[];
  onClose(): void;
}): ReactElement {
  const { teacher, contributions, onClose } = props;
  const { path: store } = useOpenStore();
  const [fate, setFate] = useState<'end' | 'forget'>('end');
  const job = useJob('review.takeBack');
  const factsThatWere = (wanted: Contribution['outcome']) =>
    contributions
      .filter(({ outcome }) => outcome === wanted)
      .map(({ row: { factId, seq } }) => ({ factId, seq }));
  const [added, edited] = [factsThatWere('added'), factsThatWere('edited')];

  async function takeBack(): Promise<void> {
    const facts = fate === 'end' ? [...edited, ...added] : edited;
    if (facts.length > 0) {
      const outcome = await job.run({ store, teacher, facts });
      if (!outcome) return;
      const ended = outcome.undo.length;
      const reverted = outcome.done.length - ended;
      const done = [
        reverted > 0 && `reverted ${plural(reverted, 'fact')}`,
        ended > 0 && `ended ${plural(ended, 'fact')}`,
      ];
      await announce(store, outcome, `Taken back: ${done.filter(Boolean).join(' and ')}`);
    }
    onClose();
    if (fate === 'forget') openForget(added.map(({ factId }) => factRef(factId)));
  }

  return (
    <Dialog
      title={`Take back what this ${teacher.kind} taught?`}
      isLocked={job.isPending}
      onClose={onClose}
      onSubmit={takeBack}
      footer={<SubmitOrCancel autoFocus label="Take back" isPending={job.isPending} onCancel={onClose} />}
    >
      <Stack>
        {edited.length > 0 && (
          <p>
            Its edits to {plural(edited.length, 'fact')} will be reverted. The wording stays in the timeline.
          </p>
        )}
        {added.length > 0 && (
          <RadioCards
            label={`It added ${plural(added.length, 'fact')}`}
            options={fatesOf(added.length === 1 ? 'it' : 'them')}
            value={fate}
            onChange={setFate}
          />
        )}
        {job.isPending && <ProgressBar progress={job.progress} onCancel={job.cancel} />}
        <ErrorBanner error={job.error} />
      </Stack>
    </Dialog>
  );
}
