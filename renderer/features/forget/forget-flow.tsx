import { type ReactElement, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { call, dropForgotten, useAction, useJob, useSession } from '../../app/index.ts';
import { Button, Dialog, ErrorBanner, LoadingState } from '../../ui/index.ts';
import { deselect } from '../facts/list-state.ts';
import { PreviewStep } from './preview-step.tsx';
import { ReceiptStep } from './receipt-step.tsx';

const close = (): void => useSession.setState({ forgetting: null });

export function Forget(): ReactNode {
  const request = useSession((session) => session.forgetting);
  return request && <ForgetFlow key={JSON.stringify(request)} {...request} />;
}

/** Three steps: load a preview, confirm exactly that preview, read the receipt. */
function ForgetFlow({ store, factIds }: { store: string; factIds: number[] }): ReactElement {
  // Not a live query: the token must stand for what the user read, not follow the agent's writes.
  const preview = useAction(() => call('forget.preview', { store, factIds }));
  const commit = useJob('forget.commit');
  const [wasStale, setWasStale] = useState(false);

  const loadPreview = useEffectEvent(() => void preview.run());
  useEffect(() => loadPreview(), []);
  const previewAgain = useEffectEvent(() => {
    setWasStale(true);
    commit.reset();
    void preview.run();
  });
  const stale = commit.error?.code === 'stale';
  useEffect(() => void (stale && previewAgain()), [stale]);

  async function confirm(token: string): Promise<void> {
    const receipt = await commit.run({ store, factIds, token });
    if (!receipt) return;
    preview.reset();
    if (useSession.getState().store === store) {
      deselect(receipt.factIds);
      useSession.setState(({ factId }) => ({
        factId: factId && receipt.factIds.includes(factId) ? null : factId,
      }));
    }
    await dropForgotten(store);
  }

  if (commit.data) return <ReceiptStep store={store} receipt={commit.data} onClose={close} />;
  if (preview.data) {
    const { token } = preview.data;
    return (
      <PreviewStep
        store={store}
        preview={preview.data}
        wasStale={wasStale}
        commit={commit}
        onConfirm={() => confirm(token)}
        onClose={close}
      />
    );
  }
  return (
    <Dialog
      title="Forget"
      onClose={close}
      footer={preview.error && <Button onPress={() => preview.run()}>Try again</Button>}
    >
      {preview.error ? <ErrorBanner error={preview.error} /> : <LoadingState label="Finding what would go" />}
    </Dialog>
  );
}
