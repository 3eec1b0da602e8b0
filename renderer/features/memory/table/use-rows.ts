import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo, useRef, useState } from 'react';
import type { EntryQuery } from '../../../../shared/contract/memory.ts';
import type { Failure } from '../../../../shared/failure.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import type { EntryPage } from '../../../../shared/listing.ts';
import type { Named } from '../../../app/index.ts';
import { call, useMemory } from '../../../app/index.ts';
import { useSettled } from '../../../ui/index.ts';
import { whileEmbedding } from '../../models/use-models.ts';

export type Group = 'listed' | 'undetermined' | 'meaning';

/** A stretch of the list, read in one call so that no row is repeated or missed while the agent writes. */
export interface Page extends EntryPage {
  query: EntryQuery;
  offset: number;
  /** Of the group that was asked for. */
  count: number;
}

export interface Rows {
  memory: Named;
  group: Group;
  query: EntryQuery | null;
  /** The latest answer, which may be for an earlier query or scroll position. */
  page: Page | undefined;
  error: Failure | null;
  retry(): unknown;
  show(first: number, last: number): void;
}

const STEP = 10;
const DRAG_ENDS_MS = 150;

/** Keeps the rows in sight loaded, with some to spare on either side. */
export function useRows(query: EntryQuery | null, group: Group): Rows {
  const memory = useMemory();
  const [offset, setOffset] = useState(0);
  const [length, setLength] = useState(2 * STEP);
  // Each step of the slider reads the whole stretch, so the rows below the last in sight wait until it rests.
  const day = query?.asOf?.day ?? '';
  const isDragged = useSettled(day, DRAG_ENDS_MS) !== day;
  const limit = Math.min(LIMITS.page, length + (isDragged ? 0 : 2 * STEP));
  // The most there have been: a short list says nothing of how many the next one will show.
  const inSight = useRef(2 * STEP - 1);
  const wanted = useMemo(
    () => query && { ...memory, query, group, offset, limit },
    [memory, query, group, offset, limit],
  );
  const [asked, setAsked] = useState(wanted);
  const { data, error, isFetching, refetch } = useQuery<Page | null, Failure>({
    queryKey: ['memory.page', asked, 'window'],
    async queryFn() {
      if (!asked) return null;
      const page = await call('memory.page', asked);
      const count = group === 'undetermined' ? page.undeterminedTotal : page.total;
      return { ...page, query: asked.query, offset: asked.offset, count };
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
    refetchInterval: ({ state }) => whileEmbedding(state.data),
  });
  // One call at a time, and then only the newest wish: a fast drag or scroll builds no queue.
  if (asked !== wanted && !isFetching) setAsked(wanted);

  function show(first: number, last: number): void {
    inSight.current = Math.max(inSight.current, last - first + 1);
    const start = Math.max(0, Math.floor(first / STEP) - 1) * STEP;
    setOffset(start);
    setLength(Math.ceil((first + inSight.current) / STEP) * STEP - start);
  }
  return { memory, group, query, page: data ?? undefined, error, retry: refetch, show };
}
