import { type ReactElement, useEffect, useEffectEvent, useState } from 'react';
import { countByKindInWords } from '../../../shared/entries.ts';
import type { SubjectReceipt } from '../../../shared/subject.ts';
import { dropForgotten, useAction, useJob } from '../../app/index.ts';
import { Checkbox, ConfirmDialog, ErrorBanner, Muted, ProgressBar, plural } from '../../ui/index.ts';
import { type ChosenWords, Elsewhere } from '../forget/elsewhere.tsx';
import { Receipt } from '../trace/receipt.tsx';
import { useTrace } from '../trace/use-trace.ts';
import { rankedHint } from './found.tsx';
import { Group } from './rows.tsx';
import type { Search } from './use-subject.ts';

interface EraseProps {
  token: string;
  ids: string[];
  canSuggest: boolean;
  search: Search;
  onErased(): void;
  onClose(): void;
}

const NOTHING_ADDED = { texts: [], except: [], wholeTurns: false };

/** Traces what is ticked, takes one confirmation for all of it, and gives the receipt. */
export function EraseDialog({ token, ids, canSuggest, search, onErased, onClose }: EraseProps): ReactElement {
  const trace = useTrace('subject.trace');
  const erase = useJob('subject.erase');
  const [options, setOptions] = useState<ChosenWords & { wholeTurns: boolean }>(NOTHING_ADDED);
  function look(changes: Partial<typeof options>): void {
    setOptions({ ...options, ...changes });
    erase.reset();
    trace.search({ token, ids, ...options, ...changes });
  }
  const begin = useEffectEvent(() => look({}));
  useEffect(() => begin(), []);
  const confirm = useAction(async (traced: string) => {
    const receipt = await erase.run({ token: traced, matchIds: trace.ticked, mended: trace.mended });
    if (!receipt) return undefined;
    trace.clear();
    setOptions(NOTHING_ADDED);
    onErased();
    await dropForgotten();
    return receipt;
  });

  if (erase.data) {
    return (
      <Receipt
        summary={summaryOf(erase.data)}
        token={trace.token}
        erasure={erase.data.copies}
        onClose={onClose}
      >
        {canSuggest && <StillClose token={token} />}
      </Receipt>
    );
  }
  const namesThem = search.subject?.turns.some(({ id, why }) => why === 'names' && ids.includes(id));
  const copies = trace.ticked.length > 0 ? `, and ${plural(trace.ticked.length, 'copy', 'copies')}` : '';
  return (
    <ConfirmDialog
      title={`Forget ${search.query?.label}?`}
      description={`${search.summary}${copies}. Everything else stays, and the chats still resume.`}
      size="large"
      word="forget"
      confirmLabel="Forget for good"
      isPending={confirm.isPending}
      isDisabled={!trace.places}
      error={erase.error}
      pinned={erase.isPending && <ProgressBar label="Erasing" progress={erase.progress} />}
      onConfirm={() => trace.token && confirm.run(trace.token)}
      onClose={onClose}
    >
      {namesThem && (
        <Checkbox
          isSelected={options.wholeTurns}
          isDisabled={confirm.isPending}
          description="Otherwise they lose only the sentences that have a name."
          onChange={(wholeTurns) => look({ wholeTurns })}
        >
          Empty the ticked turns that name them, too
        </Checkbox>
      )}
      <Elsewhere trace={trace} words={options} onSearch={look} isDisabled={confirm.isPending} />
    </ConfirmDialog>
  );
}

function summaryOf({ refs, turns, copies, watched }: SubjectReceipt): string {
  return [
    refs.length > 0 && `Removed ${countByKindInWords(refs)}.`,
    turns > 0 && `Emptied ${plural(turns, 'turn')}.`,
    copies.erased > 0 && `Erased ${plural(copies.erased, 'copy', 'copies')}.`,
    watched > 0 && `Watching for ${plural(watched, 'name or secret', 'names or secrets')} from now on.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** It shows memory text, so it is no part of the receipt that is copied. */
function StillClose({ token }: { token: string }): ReactElement {
  const close = useJob('subject.suggest');
  const [start, cancel] = [useEffectEvent(() => void close.run({ token })), useEffectEvent(close.cancel)];
  useEffect(() => {
    start();
    return () => cancel();
  }, []);
  if (close.isPending)
    return (
      <ProgressBar
        label="Looking for what is still close"
        progress={close.progress}
        onCancel={close.cancel}
        cancelLabel="Skip"
      />
    );
  if (close.error) return <ErrorBanner error={close.error} />;
  if (!close.data) return <Muted>What is close in meaning was not checked.</Muted>;
  return <Group title="Still close in meaning" hint={rankedHint(close.data)} {...close.data} />;
}
