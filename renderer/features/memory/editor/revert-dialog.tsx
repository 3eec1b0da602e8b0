import type { ReactElement } from 'react';
import { call, editWithUndo, useAction } from '../../../app/index.ts';
import { Banner, Card, Dialog, RefusalBanner, SubmitOrCancel } from '../../../ui/index.ts';
import { VersionDiff } from '../../timeline/version-list.tsx';
import { headOf } from '../../timeline/versions.ts';
import type { FactDialogProps } from './end-dialog.tsx';
import { MovedOn, useSeen } from './moved-on.tsx';

export function RevertDialog({ info, live, onClose }: FactDialogProps): ReactElement {
  const store = info.path;
  const { seen, movedOn, accept } = useSeen(live);
  const { factId, revision, versions, state } = seen;
  const head = headOf(seen);
  const earlier = state === 'ended' ? head : versions.find(({ versionId }) => versionId === head?.supersedes);
  const revert = useAction(async (anyway?: boolean) => {
    await editWithUndo(
      store,
      call('facts.revert', { store, factId, revision, anyway }),
      `Reverted fact #${factId}`,
    );
    onClose();
  });

  let effect = `Version ${earlier?.seq} becomes current again, and this wording is kept as corrected.`;
  if (state === 'ended') effect = 'The fact becomes current again, as if it had never ended.';
  else if (earlier?.status === 'ended') effect = 'The fact goes back to being ended.';
  return (
    <Dialog
      size="small"
      title={`Revert fact #${factId}`}
      description={seen.revertRefusal ? undefined : effect}
      onClose={onClose}
      onSubmit={() => revert.run()}
      footer={
        <SubmitOrCancel
          autoFocus
          label="Revert"
          onCancel={onClose}
          isPending={revert.isPending}
          isDisabled={movedOn || !seen.canRevert || seen.revertRefusal !== null}
        />
      }
    >
      {movedOn ? (
        <MovedOn seen={seen} live={live} acceptLabel="Go on" onAccept={accept} />
      ) : (
        earlier && (
          <Card>
            <VersionDiff before={head} after={earlier} />
          </Card>
        )
      )}
      {seen.revertRefusal && !movedOn && (
        <Banner tone="warning" title="This wording cannot be brought back.">
          {seen.revertRefusal}
        </Banner>
      )}
      <RefusalBanner
        verb="Revert"
        error={revert.error?.code === 'stale' ? null : revert.error}
        onAnyway={() => revert.run(true)}
      />
    </Dialog>
  );
}
