import { useEffectEvent, useLayoutEffect, useRef } from 'react';
import type { InboxEntry, ReviewKind } from '../../../shared/review.ts';

/** Unlike its key, this outlasts an undo that gives a fact a new version, or after which another copy stands for its side. */
const subjectOf = ({ kind, facts, copies = [], id }: InboxEntry): string =>
  [kind, id, ...[...facts, ...copies.flat()].map(({ ref }) => ref).sort()].join();

/** Selects an item again when it comes back after leaving under the cursor, as it does on Undo. */
export function useReturn(
  entries: InboxEntry[],
  filter: ReviewKind | 'all',
  [active, select]: [InboxEntry | undefined, (entry: InboxEntry) => void],
): void {
  const last = useRef(active);
  const left = useRef(new Set<string>());
  const follow = useEffectEvent(() => {
    const was = last.current;
    const isFilteredOut = filter !== 'all' && was?.kind !== filter;
    if (was && !isFilteredOut && !entries.some((entry) => subjectOf(entry) === subjectOf(was)))
      left.current.add(subjectOf(was));
    const back = entries.find((entry) => left.current.delete(subjectOf(entry)));
    last.current = back ?? active;
    if (back) select(back);
  });
  useLayoutEffect(() => follow());
}
