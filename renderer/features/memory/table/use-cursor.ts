import { type KeyboardEvent, type MouseEvent, useEffect, useEffectEvent, useRef } from 'react';
import type { Ref, Seen } from '../../../../shared/entries.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import type { EntryRow } from '../../../../shared/listing.ts';
import type { Named } from '../../../app/index.ts';
import { call, useSession } from '../../../app/index.ts';
import { toastError } from '../../../ui/index.ts';
import { deselect, select, useList } from '../list-state.ts';
import type { Page, Rows } from './use-rows.ts';

export interface Cursor {
  /** The open entry's row, if it is loaded. */
  row: EntryRow | undefined;
  moveTo(index: number): Promise<void>;
  moveBy(step: number): Promise<void>;
  selectRange(from: number, to: number): Promise<void>;
  /** Ticks or unticks the open entry. */
  toggleOpen(): Promise<void>;
  onKeyDown(event: KeyboardEvent): void;
  onClick(event: MouseEvent, row: EntryRow, index: number): void;
}

const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 15,
  PageUp: -15,
  End: Infinity,
  Home: -Infinity,
};

async function indexOfEntry(memory: Named, { query, count }: Page, wanted: Ref): Promise<number> {
  for (let offset = 0; offset < count; offset += LIMITS.batch) {
    const entries = await call('memory.pick', { ...memory, query, offset });
    const at = entries.findIndex(({ ref }) => ref === wanted);
    if (at >= 0) return offset + at;
  }
  return -1;
}

/** The open entry is the cursor. It follows the entry, not the position, as the list shifts under it. */
export function useCursor(
  { memory, group, query, page }: Rows,
  reveal: (index: number) => void,
  leave: (step: number) => boolean,
): Cursor {
  const ref = useSession((session) => session.ref);
  const found = page?.rows.findIndex((row) => row.ref === ref) ?? -1;
  const row = page?.rows[found];
  const place = useRef(-1);
  const anchor = useRef(-1);
  // Positions mean nothing in another list.
  const listing = JSON.stringify(page?.query);
  useEffect(() => {
    if (listing) anchor.current = -1;
  }, [listing]);
  useEffect(() => {
    if (page && found >= 0) place.current = page.offset + found;
  }, [page, found]);
  const revealOpen = useEffectEvent(() => page && found >= 0 && reveal(page.offset + found));
  const ready = page !== undefined;
  useEffect(() => void (ready && ref !== null && revealOpen()), [ready, ref]);
  // An entry opened from elsewhere, such as the palette, may lie far outside the loaded rows.
  const seekOpen = useEffectEvent(async () => {
    if (!page || row || ref === null || group !== 'listed') return;
    const index = await indexOfEntry(memory, page, ref);
    if (index >= 0 && useSession.getState().ref === ref) reveal(index);
  });
  const arrival = useSession((session) => session.view);
  useEffect(() => void (ready && arrival && seekOpen().catch(toastError)), [ready, arrival]);

  async function moveTo(wanted: number): Promise<void> {
    if (!query) return;
    const fresh = page && JSON.stringify(page.query) === JSON.stringify(query);
    const index = Math.max(0, Math.min(wanted, (page?.count ?? 1) - 1));
    place.current = index;
    anchor.current = index;
    reveal(index);
    const loaded = fresh ? page.rows[index - page.offset] : undefined;
    const target =
      loaded ?? (await call('memory.page', { ...memory, query, group, offset: index, limit: 1 })).rows[0];
    if (target && place.current === index) useSession.setState({ ref: target.ref });
  }

  async function moveBy(step: number): Promise<void> {
    const edge = step === 1 ? (page?.count ?? 0) - 1 : 0;
    if (row && Math.abs(step) === 1 && place.current === edge && leave(step)) return;
    // When the open entry has left the list, the next one already sits in its place.
    const at = place.current - (page?.offset ?? 0);
    const vacated = !row && step === 1 && page?.rows[at] !== undefined;
    return moveTo(vacated ? place.current : place.current + step);
  }

  async function selectRange(from: number, to: number): Promise<void> {
    if (!page || group !== 'listed') return;
    const offset = Math.max(0, Math.min(from, to));
    const limit = Math.min(LIMITS.batch, Math.max(from, to) - offset + 1);
    const loaded = offset >= page.offset ? page.rows.slice(offset - page.offset).slice(0, limit) : [];
    select(loaded.length === limit && !page.query.asOf ? loaded : await pick(offset, limit));
  }

  /** Also gives today's version of each row of a past day, which is the one that an edit applies to. */
  const pick = (offset: number, limit: number): Promise<Seen[]> =>
    call('memory.pick', { ...memory, query: page?.query ?? {}, offset, limit });

  async function toggle(entry: EntryRow, index: number): Promise<void> {
    if (group !== 'listed') return;
    if (useList.getState().selection.has(entry.ref)) deselect([entry.ref]);
    else select(page?.query.asOf ? (await pick(index, 1)).filter((one) => one.ref === entry.ref) : [entry]);
  }

  const toggleOpen = async (): Promise<void> => row && toggle(row, place.current);

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (event.target !== event.currentTarget || (!step && event.key !== ' ')) return;
    event.preventDefault();
    const from = place.current;
    if (step) moveBy(step).catch(toastError);
    else toggleOpen().catch(toastError);
    if (step && event.shiftKey) selectRange(from, place.current).catch(toastError);
  }

  function onClick(event: MouseEvent, clicked: EntryRow, index: number): void {
    const onBox = event.target instanceof Element && event.target.closest('[data-column=select]');
    const from = anchor.current >= 0 ? anchor.current : row ? place.current : index;
    if (event.shiftKey) selectRange(from, index).catch(toastError);
    else if (group === 'listed' && (onBox || event.metaKey || event.ctrlKey))
      toggle(clicked, index).catch(toastError);
    else useSession.setState({ ref: clicked.ref });
    anchor.current = index;
  }

  return { row, moveTo, moveBy, selectRange, toggleOpen, onKeyDown, onClick };
}
