import { Eraser } from 'lucide-react';
import type { ReactNode } from 'react';
import { type FormEvent, type ReactElement, useRef, useState } from 'react';
import { type Erasure, exactIds, matchesIn } from '../../../shared/trace.ts';
import { useAction, useCommands, useSession, useStoreInfo } from '../../app/index.ts';
import { Button, ConfirmDialog, Page, plural, SearchField, Toolbar } from '../../ui/index.ts';
import { TickedCopies } from './copies.tsx';
import { Receipt } from './receipt.tsx';
import { Results } from './results.tsx';
import { useTrace } from './use-trace.ts';

const GROUP = 'Trace';

export function TraceView({ tabs, sought }: { tabs: ReactNode; sought: string }): ReactElement {
  const store = useSession((session) => session.store) ?? undefined;
  const inSample = useStoreInfo()?.sample;
  const trace = useTrace();
  const field = useRef<HTMLInputElement>(null);
  const [text, setText] = useState(sought);
  const [isConfirming, setIsConfirming] = useState(false);
  const [deleted, setDeleted] = useState<Erasure>();
  const erase = useAction(async (): Promise<Erasure> => {
    const erasure = await trace.erase();
    setIsConfirming(false);
    setText('');
    return erasure;
  });
  const search = (event?: FormEvent): void => {
    event?.preventDefault();
    if (text.trim()) trace.search({ texts: [text], store });
  };
  const ids = exactIds(trace.places);
  const copies = plural(trace.ticked.length, 'copy', 'copies');
  const none = trace.ticked.length === 0;
  useCommands([
    { id: 'trace.focus', title: 'Trace a text', group: GROUP, keys: '/', run: () => field.current?.select() },
    {
      id: 'trace.tick',
      title: 'Tick or untick every exact match',
      group: GROUP,
      keys: 'shift+x',
      isDisabled: ids.length === 0,
      run: () =>
        trace.tick(
          ids,
          ids.some((id) => !trace.ticked.includes(id)),
        ),
    },
    {
      id: 'trace.erase',
      title: 'Erase the ticked copies…',
      group: GROUP,
      icon: Eraser,
      keys: 'backspace',
      isDisabled: none,
      run: () => setIsConfirming(true),
    },
  ]);
  return (
    <Page
      title="Forget"
      subtitle={inSample ? 'Only the sample is searched, not your own files' : 'Find every copy of a text'}
      actions={
        <>
          {matchesIn(trace.places).length > 0 && (
            <Button
              variant={none ? 'default' : 'danger'}
              icon={Eraser}
              isDisabled={none}
              onPress={() => setIsConfirming(true)}
            >
              {none ? 'Erase…' : `Erase ${copies}…`}
            </Button>
          )}
          {tabs}
        </>
      }
    >
      <form onSubmit={search}>
        <Toolbar>
          <SearchField
            autoFocus
            inputRef={field}
            label="Text to trace"
            placeholder="A sentence, a name or one distinctive word"
            keys="/"
            value={text}
            onChange={setText}
          />
          <Button type="submit" variant="primary" isDisabled={!text.trim()}>
            Trace
          </Button>
        </Toolbar>
      </form>
      <Results trace={trace} onRetry={search} onDeleted={setDeleted} />
      {isConfirming && (
        <ConfirmDialog
          title={`Erase ${copies}?`}
          description="A fact goes with its whole history. Chats and files keep all their other words. Every place is searched again afterwards."
          size="large"
          word="erase"
          confirmLabel="Erase for good"
          isPending={erase.isPending}
          error={erase.error}
          onConfirm={erase.run}
          onClose={() => setIsConfirming(false)}
        >
          <TickedCopies trace={trace} />
        </ConfirmDialog>
      )}
      {deleted && (
        <Receipt
          summary={`Hermes deleted ${plural(deleted.erased, 'chat')}.`}
          token={trace.token}
          erasure={deleted}
          onClose={() => {
            setDeleted(undefined);
            search();
          }}
        />
      )}
      {erase.data && (
        <Receipt
          summary={`Erased ${plural(erase.data.erased, 'copy', 'copies')}.`}
          token={trace.token}
          erasure={erase.data}
          onClose={erase.reset}
        />
      )}
    </Page>
  );
}
