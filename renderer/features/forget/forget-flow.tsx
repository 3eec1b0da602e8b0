import { type ReactElement, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { Ref } from '../../../shared/entries.ts';
import { factRef } from '../../../shared/entries.ts';
import { matchesIn } from '../../../shared/trace.ts';
import type { Named } from '../../app/index.ts';
import { call, dropForgotten, useAction, useJob, useSession } from '../../app/index.ts';
import { Button, Dialog, ErrorBanner, LoadingState, toastError } from '../../ui/index.ts';
import { deselect } from '../memory/list-state.ts';
import { type Tracing, useTrace } from '../trace/use-trace.ts';
import type { ChosenWords } from './elsewhere.tsx';
import { type Notice, PreviewStep } from './preview-step.tsx';
import { type ForgetResult, ReceiptStep } from './receipt-step.tsx';

const NO_WORDS: ChosenWords = { texts: [], except: [] };

const close = (): void => useSession.setState({ forgetting: null });

export function Forget(): ReactNode {
  const request = useSession((session) => session.forgetting);
  return request && <ForgetFlow key={JSON.stringify(request)} {...request} />;
}

function tickedFacts({ places = [], ticked }: Tracing, store: string): Ref[] {
  const matches = places.find(({ path }) => path === store)?.matches ?? [];
  return matches.flatMap((match) =>
    match.type === 'fact' && ticked.includes(match.id) ? [factRef(match.factId)] : [],
  );
}

function stopShowing(store: string, gone: Ref[]): void {
  if (useSession.getState().store !== store) return;
  deselect(gone);
  useSession.setState(({ ref }) => ({ ref: ref && gone.includes(ref) ? null : ref }));
}

/** Three steps: load a preview and search for copies, confirm exactly what they show, read the receipt. */
function ForgetFlow({
  memory,
  refs,
  afterwards,
}: {
  memory: Named;
  refs: Ref[];
  afterwards?: (() => Promise<void>) | undefined;
}): ReactElement {
  const { store } = memory;
  const trace = useTrace();
  const commit = useJob('forget.commit');
  const [words, setWords] = useState(NO_WORDS);
  const [notice, setNotice] = useState<Notice>();

  function search(chosen: ChosenWords): void {
    setWords(chosen);
    trace.search({ ...memory, refs, ...chosen });
  }
  // Not a live query: the token must stand for what the user read, not follow the agent's writes.
  const preview = useAction(async () => {
    const shown = await call('forget.preview', { ...memory, refs });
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
  const stale = commit.error?.code === 'stale' || commit.error?.code === 'unconfirmed';
  useEffect(() => void (stale && previewAgain()), [stale]);

  const confirm = useAction(async (token: string): Promise<ForgetResult | undefined> => {
    const traced = await trace.settled();
    // Once the facts are gone their text cannot be searched for, so copies must be seen first.
    if (!trace.places && matchesIn(traced?.places).length > 0) return void setNotice('copies');
    const copies = traced && { token: traced.token, matchIds: trace.ticked, mended: trace.mended };
    const receipt = await commit.run({ ...memory, refs, token, copies });
    if (!receipt) return undefined;
    stopShowing(store, [...receipt.refs, ...tickedFacts(trace, store)]);
    trace.clear();
    await dropForgotten();
    // Its failure must not cost the user the receipt.
    await afterwards?.().catch(toastError);
    preview.reset();
    setWords(NO_WORDS);
    return { receipt, token: traced?.token };
  });

  if (confirm.data) return <ReceiptStep store={store} {...confirm.data} onClose={close} />;
  if (preview.data) {
    const { token } = preview.data;
    return (
      <PreviewStep
        memory={memory}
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
