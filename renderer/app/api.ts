import { notifyManager, type Query, QueryClient, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { useEffect, useEffectEvent } from 'react';
import type { AppEvent, CallName, Input, Result } from '../../shared/contract/index.ts';
import { type Failure, fromReply } from '../../shared/failure.ts';
import { bridge } from './bridge.ts';

/** Throws a `Failure`. */
export async function call<Name extends CallName>(name: Name, input: Input<Name>): Promise<Result<Name>> {
  const reply = bridge.callForText?.(name, input).then(JSON.parse) ?? bridge.call(name, input);
  return fromReply(await reply) as Result<Name>;
}

// Left to a timer, an answer would wait behind the next frame, and be shown a frame later.
notifyManager.setScheduler(queueMicrotask);

export const queryClient = new QueryClient({
  defaultOptions: {
    // The API is local: it works offline, and a failure has a cause that a retry would only hide.
    queries: { networkMode: 'always', retry: false, refetchOnWindowFocus: false, gcTime: 15_000 },
    // What was typed or shown must not outlive its dialog.
    mutations: { networkMode: 'always', gcTime: 0 },
  },
});

function storeOf(input: unknown): unknown {
  return input && typeof input === 'object' && 'store' in input ? input.store : undefined;
}

/** The store, and whose notes go with it. */
const memoryIn = (input: unknown): string =>
  JSON.stringify([storeOf(input), storeOf(input) && (input as { profile?: string }).profile]);

interface QueryOptions {
  /** Events that make it read again. A call that names a `store` already follows that store's changes. */
  refreshOn?: AppEvent['type'][];
  /** Also reads again this often, in milliseconds. */
  pollEvery?: number;
  /** False to show no earlier input's answer while a new one loads. */
  keepPrevious?: boolean;
  /** For a call that takes `job`: the id under which it runs. */
  job?: string;
}

/** Reads through the API and stays fresh. A null input reads nothing. */
export function useApi<Name extends CallName>(
  name: Name,
  input: Input<Name> | null,
  { refreshOn, pollEvery, keepPrevious = true, job }: QueryOptions = {},
): UseQueryResult<Result<Name>, Failure> {
  return useQuery<Result<Name>, Failure>({
    queryKey: [name, input],
    queryFn: () => call(name, { job, ...input } as Input<Name>),
    enabled: input !== null,
    meta: { refreshOn },
    refetchInterval: pollEvery,
    // One memory must never stand in for another's.
    placeholderData: (previous, query) =>
      keepPrevious && input !== null && memoryIn(query?.queryKey[1]) === memoryIn(input)
        ? previous
        : undefined,
  });
}

async function refreshWhere(predicate: (query: Query) => boolean): Promise<void> {
  const overtaken = queryClient.getQueryCache().findAll({ predicate, fetchStatus: 'fetching' });
  // Reads under way finish and then run again. Cancelling them would starve the window beside a busy writer.
  await queryClient.invalidateQueries({ predicate }, { cancelRefetch: false });
  await queryClient.invalidateQueries(
    { predicate: (query) => overtaken.includes(query) },
    { cancelRefetch: false },
  );
}

/** Reads again every query whose call starts with `prefix`, such as `notes.`. */
export const refresh = (prefix = ''): Promise<void> =>
  refreshWhere((query) => String(query.queryKey[0]).startsWith(prefix));

export const refreshStore = (store: string): Promise<void> =>
  refreshWhere((query) => storeOf(query.queryKey[1]) === store);

export function refreshOnEvents(): void {
  bridge.onEvent((event) => {
    void refreshWhere(({ meta, queryKey }) => {
      if (event.type === 'api.restarted') return true;
      if (event.type === 'stores.changed' && storeOf(queryKey[1]) === event.store) return true;
      return Array.isArray(meta?.refreshOn) && meta.refreshOn.includes(event.type);
    });
  });
}

export function useAppEvent<Type extends AppEvent['type']>(
  type: Type,
  listener: (event: Extract<AppEvent, { type: Type }>) => void,
): void {
  const onEvent = useEffectEvent((event: AppEvent) => {
    if (event.type === type) listener(event as Extract<AppEvent, { type: Type }>);
  });
  useEffect(() => bridge.onEvent((event) => onEvent(event)), []);
}
