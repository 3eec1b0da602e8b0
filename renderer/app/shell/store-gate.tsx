import { useQuery } from '@tanstack/react-query';
import { FileQuestion, FileX } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect } from 'react';
import type { Failure, FailureCode } from '../../../shared/failure.ts';
import { Button, EmptyState, ErrorBanner, fileName, LoadingState, Stack } from '../../ui/index.ts';
import { call, refreshStore, useApi } from '../api.ts';
import { runCommand } from '../commands.ts';
import { OpenStore } from '../open-store.ts';
import type { Named } from '../session.ts';
import { useAction } from '../use-job.ts';
import { openFile, showStore } from './opening.ts';

let lastReadable: string | null = null;

/** Shows its children once the store is readable, and otherwise the reason why it is not. */
export function StoreGate({ memory, children }: { memory: Named; children: ReactNode }): ReactElement {
  const { store } = memory;
  const { data, error } = useApi('stores.info', memory);
  useEffect(() => {
    if (data) lastReadable = data.path;
  }, [data]);
  if (error) return <BadFile store={store} error={error} />;
  if (!data) return <LoadingState label="Opening" />;
  return <OpenStore value={data}>{children}</OpenStore>;
}

const TITLES: Partial<Record<FailureCode, string>> = {
  missing: 'There is no memory file here',
  damaged: 'This file is damaged',
  foreign: 'This is not a memory file',
  too_new: 'This file is from a newer version',
  busy: 'This file is locked',
  unreachable: 'Palimpsest is not answering',
};

/** Causes that may pass by themselves. */
const PASSING: FailureCode[] = ['missing', 'busy'];

/** Keeps trying in a query of its own, since each try of the gate's would swap the message for a spinner. */
function useRecovery(store: string, enabled: boolean): void {
  const { isSuccess } = useQuery({
    queryKey: ['recovery', store],
    queryFn: () => call('stores.info', { store }),
    enabled,
    retry: true,
    retryDelay: 2000,
    gcTime: 0,
  });
  useEffect(() => void (isSuccess && refreshStore(store)), [isSuccess, store]);
}

function BadFile({ store, error }: { store: string; error: Failure }): ReactElement {
  const create = useAction(async () => showStore(await call('stores.create', { store })));
  useRecovery(store, PASSING.includes(error.code));
  const missing = error.code === 'missing';
  const previous = lastReadable === store ? null : lastReadable;
  return (
    <EmptyState
      icon={missing ? FileQuestion : FileX}
      tone={missing ? undefined : 'danger'}
      title={TITLES[error.code] ?? 'This file could not be opened'}
      actions={
        <>
          {previous && <Button onPress={() => openFile(previous)}>Back to {fileName(previous)}</Button>}
          <Button onPress={() => refreshStore(store)}>Try again</Button>
          <Button onPress={() => runCommand('open')}>Open another file…</Button>
          {missing && (
            <Button variant="primary" isPending={create.isPending} onPress={() => create.run()}>
              Create it
            </Button>
          )}
        </>
      }
    >
      <Stack>
        <p>{error.message}</p>
        {!error.message.includes(store) && <code>{store}</code>}
        <ErrorBanner error={create.error} />
      </Stack>
    </EmptyState>
  );
}
