import { type ReactElement, useState } from 'react';
import type { StoreInfo } from '../../../../shared/contract/stores.ts';
import type { Day } from '../../../../shared/days.ts';
import { isRefusedOnGuess } from '../../../../shared/findings.ts';
import type { FactDetail } from '../../../../shared/listing.ts';
import { call, editWithUndo, useAction } from '../../../app/index.ts';
import {
  Banner,
  Card,
  DayField,
  Dialog,
  ErrorBanner,
  MemoryText,
  SubmitOrCancel,
} from '../../../ui/index.ts';
import { headOf } from '../../timeline/versions.ts';
import { MovedOn, useSeen } from './moved-on.tsx';

export interface FactDialogProps {
  info: StoreInfo;
  /** The fact as it is now, which may move on while the dialog is open. */
  live: FactDetail;
  onClose(): void;
}

export const ENDING_EXPLAINED =
  'For what is no longer true. The agent stops recalling it, and its history stays.';

export function EndDay({
  today,
  ...field
}: {
  today: Day;
  value: Day;
  onChange(day: Day): void;
}): ReactElement {
  return (
    <DayField
      autoFocus
      label="No longer true from (optional)"
      description="Left empty, it is recorded as ending at some time before today."
      max={today}
      {...field}
    />
  );
}

export function EndDialog({ info, live, onClose }: FactDialogProps): ReactElement {
  const store = info.path;
  const { seen, movedOn, accept } = useSeen(live);
  const [day, setDay] = useState('');
  const head = headOf(seen);
  const end = useAction(async () => {
    const { factId, revision } = seen;
    await editWithUndo(
      store,
      call('facts.end', { store, factId, revision, validTo: day || undefined }),
      `Ended fact #${factId}`,
    );
    onClose();
  });
  return (
    <Dialog
      size="small"
      title={`End fact #${seen.factId}`}
      description={ENDING_EXPLAINED}
      onClose={onClose}
      onSubmit={end.run}
      footer={
        <SubmitOrCancel label="End" onCancel={onClose} isPending={end.isPending} isDisabled={movedOn} />
      }
    >
      {movedOn ? (
        <MovedOn seen={seen} live={live} acceptLabel="Go on" onAccept={accept} />
      ) : (
        head && (
          <Card>
            <MemoryText text={head.content} findings={head.findings} lines={6} />
          </Card>
        )
      )}
      {head?.findings.some(({ refused }) => refused) && !isRefusedOnGuess(head.findings) && (
        <Banner tone="warning">
          The screen refuses this text, so Revert and Resume will not bring it back. Only Undo can, until
          Palimpsest is closed.
        </Banner>
      )}
      <EndDay today={info.today} value={day} onChange={setDay} />
      <ErrorBanner error={end.error?.code === 'stale' ? null : end.error} />
    </Dialog>
  );
}
