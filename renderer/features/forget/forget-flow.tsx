import { type ReactElement, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { call, dropForgotten, useAction, useJob, useSession } from '../../app/index.ts';
import { Button, Dialog, ErrorBanner, LoadingState } from '../../ui/index.ts';
import { deselect } from '../facts/list-state.ts';
import { matchIds, type Tracing, useTrace } from '../trace/use-trace.ts';
import { type Notice, PreviewStep } from './preview-step.tsx';
import { type Outcome, ReceiptStep } from './receipt-step.tsx';

const close = (): void => useSession.setState({ forgetting: null });

export function Forget(): ReactNode {
  const request = useSession((session) => session.forgetting);
  return request && <ForgetFlow key={JSON.stringify(request)} {...request} />;
}

function tickedFacts({ places = [], ticked }: Tracing, store: string): number[] {
  const matches = places.find(({ path }) => path === store)?.matches ?? [];
  return matches.flatMap((match) =>
    match.type === 'fact' && ticked.includes(match.id) ? [match.factId] : [],
  );
}

function stopShowing(store: string, gone: number[]): void {
  if (useSession.getState().store !== store) return;
  deselect(gone);
  useSession.setState(({ factId }) => ({ factId: factId && gone.includes(factId) ? null : factId }));
}

/** Three steps: load a preview and search for copies, confirm exactly what they show, read the receipt. */
function ForgetFlow({ store, factIds }: { store: string; factIds: number[] }): ReactElement {
  const trace = useTrace();
  const commit = useJob('forget.commit');
  const [words, setWords] = useState<string[]>([]);
  const [notice, setNotice] = useState<Notice>();

  function search(texts: string[]): void {
    setWords(texts);
    trace.search({ store, factIds, texts });
  }
  // Not a live query: the token must stand for what the user read, not follow the agent's writes.
  const preview = useAction(async () => {
    const shown = await call('forget.preview', { store, factIds });
    search(words);
    return shown;
  });
  const loadPreview = useEffectEvent(() => void preview.run());
  useEffect(() => loadPreview(), []);
  const previewAgain = useEffectEvent(() => {
    setNotice('stale');
    commit.reset();
    void preview.run();
  });
  const stale = commit.error?.code === 'stale';
  useEffect(() => void (stale && previewAgain()), [stale]);

  const confirm = useAction(async (token: string): Promise<Outcome | undefined> => {
    const traced = await trace.settled();
    // Once the facts are gone their text cannot be searched for, so copies must be seen first.
    if (!trace.places && matchIds(traced?.places).length > 0) return void setNotice('copies');
    const receipt = await commit.run({ store, factIds, token });
    if (!receipt) return undefined;
    const also = tickedFacts(trace, store);
    const erasure = await trace.erase();
    stopShowing(store, [...receipt.factIds, ...also]);
    await dropForgotten(store);
    preview.reset();
    setWords([]);
    return {
      receipt,
      erasure,
      token: traced?.token,
      kept: receipt.stillIn.filter((id) => !also.includes(id)),
    };
  });

  if (confirm.data) return <ReceiptStep store={store} {...confirm.data} onClose={close} />;
  if (preview.data) {
    const { token } = preview.data;
    return (
      <PreviewStep
        store={store}
        preview={preview.data}
        notice={notice}
        elsewhere={{ trace, words, onSearch: search, isDisabled: confirm.isPending }}
        commit={{
          isPending: confirm.isPending,
          error: commit.error,
          progress: commit.isPending ? commit.progress : null,
        }}
        onConfirm={() => confirm.run(token)}
        onClose={close}
      />
    );
  }
  return (
    <Dialog
      title="Forget"
      size="large"
      onClose={close}
      footer={preview.error && <Button onPress={() => preview.run()}>Try again</Button>}
    >
      {preview.error ? <ErrorBanner error={preview.error} /> : <LoadingState label="Finding what would go" />}
    </Dialog>
  );
}
