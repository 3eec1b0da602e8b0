// biome-ignore-all lint/a11y/useSemanticElements: virtualised rows are positioned one by one, which a table element does not allow

import { useVirtualizer } from '@tanstack/react-virtual';
import type { CSSProperties } from 'react';
import {
  type MouseEvent,
  type ReactElement,
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useId,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
} from 'react';
import { ENTRY_KINDS } from '../../../../shared/entries.ts';
import type { EntryRow } from '../../../../shared/listing.ts';
import { openEditorOf, useOpenStore } from '../../../app/index.ts';
import { ErrorState, LoadingState, toastError } from '../../../ui/index.ts';
import { useList, useTwoLines } from '../list-state.ts';
import { BodyRow } from './body-row.tsx';
import { type Column, columnsFor } from './columns.tsx';
import styles from './entry-table.module.css';
import { HeaderRow } from './header-row.tsx';
import { type Cursor, useCursor } from './use-cursor.ts';
import type { Group, Rows } from './use-rows.ts';
import { useTableCommands } from './use-table-commands.ts';

export interface TableHandle {
  focus(): void;
  openFirst(): void;
  openLast(): void;
}

const ROW_HEIGHTS = { 1: 36, 2: 56 };
const LABELS = { listed: 'Memory', undetermined: 'Undetermined entries', meaning: 'Close in meaning' };
const HEADER_HEIGHT = 32;

function useColumns(group: Group): Column[] {
  const { history, counts } = useOpenStore();
  const kinds = useList((list) => list.filters.kinds) ?? ENTRY_KINDS;
  const documents = counts.notes + counts.skills + counts.rows > 0 && kinds.some((kind) => kind !== 'fact');
  const facts = !documents || (counts.facts + counts.ended > counts.mirrors && kinds.includes('fact'));
  return useMemo(() => columnsFor(group, { facts, documents, history }), [group, facts, documents, history]);
}

interface EntryTableProps {
  rows: Rows;
  empty?: ReactNode;
  /** It has the list's keys. */
  isMain: boolean;
  onFocus(): void;
  /** A step off either end. True if another table took it. */
  onLeave(step: number): boolean;
  ref: Ref<TableHandle>;
}

export function EntryTable({ rows, empty, isMain, onFocus, onLeave, ref }: EntryTableProps): ReactElement {
  const { page, error, query } = rows;
  const listed = rows.group === 'listed';
  const count = error ? 0 : (page?.count ?? 0);
  const { readOnly, today, withholds } = useOpenStore();
  const id = useId();
  const grid = useRef<HTMLDivElement>(null);
  const columns = useColumns(rows.group);
  const lines = useTwoLines() ? 2 : 1;
  const inPast = page?.query.asOf !== undefined;
  const setting = useMemo(() => ({ today, withholds, inPast, lines }), [today, withholds, inPast, lines]);
  const selection = useList((list) => list.selection);
  const ticked = useList((list) => list.inSight.size);
  const header = listed ? HEADER_HEIGHT : 0;
  const height = ROW_HEIGHTS[lines];
  // Room to scroll the last row clear of the bar of bulk actions.
  const footer = listed && selection.size > 0 ? 64 : 0;
  // The virtualiser measures every row again for a new count, which each step of the slider would bring.
  const room = useRef(0);
  if (count > room.current) room.current = 2 ** Math.ceil(Math.log2(count));
  const virtual = useVirtualizer({
    count: room.current,
    getScrollElement: () => grid.current,
    estimateSize: () => height,
    paddingStart: header,
    scrollPaddingStart: header,
  });
  useLayoutEffect(() => void (height && virtual.measure()), [height, virtual]);
  const items = virtual.getVirtualItems().filter(({ index }) => index < count);
  const [first, last] = [items[0]?.index ?? 0, items.at(-1)?.index ?? 0];
  const show = useEffectEvent(rows.show);
  useEffect(() => show(first, last), [first, last]);
  // Another day keeps the place in the list; another search, filter or order starts at the top.
  const listing = JSON.stringify({ ...query, asOf: undefined });
  useEffect(() => void (listing && grid.current?.scrollTo(0, 0)), [listing]);

  const cursor = useCursor(rows, (index) => virtual.scrollToIndex(index), onLeave);
  const focus = (): void => grid.current?.focus();
  useImperativeHandle(ref, () => ({
    focus,
    openFirst: () => void cursor.moveTo(0).then(focus, toastError),
    openLast: () => void cursor.moveTo(Infinity).then(focus, toastError),
  }));
  useTableCommands(isMain, count, cursor, focus);

  const rowAt = (index: number): EntryRow | undefined => page?.rows[index - page.offset];
  const onRow =
    (handle: Cursor['onClick']) =>
    (event: MouseEvent): void => {
      const index = Number((event.target as Element).closest<HTMLElement>('[data-index]')?.dataset.index);
      const row = rowAt(index);
      if (row) handle(event, row, index);
    };
  const cursorInSight = cursor.row && items.some(({ index }) => rowAt(index) === cursor.row);
  return (
    <>
      <div
        ref={grid}
        role="grid"
        tabIndex={0}
        aria-label={LABELS[rows.group]}
        aria-rowcount={count + Number(listed)}
        aria-multiselectable={listed}
        aria-busy={JSON.stringify(page?.query) !== JSON.stringify(query) && !error}
        aria-activedescendant={cursorInSight ? `${id}${cursor.row?.ref}` : undefined}
        className={styles.grid}
        style={{ '--row': `${height}px` } as CSSProperties}
        data-kinds={columns.some((column) => column.id === 'kind') || undefined}
        data-empty={count === 0 || undefined}
        onFocus={onFocus}
        onKeyDown={cursor.onKeyDown}
        onClick={onRow(cursor.onClick)}
        onDoubleClick={onRow((_, { ref, status }) => {
          if (!readOnly && status !== 'merged') openEditorOf(ref, 'edit');
        })}
      >
        <div role="rowgroup" className={styles.canvas} style={{ height: header + count * height + footer }}>
          {listed && (
            <HeaderRow
              columns={columns}
              ticked={ticked === 0 ? 'none' : ticked === count ? 'all' : 'some'}
              isEmpty={count === 0}
            />
          )}
          {items.map(({ index, start }) => {
            const row = rowAt(index);
            if (!row) return <div key={index} className={styles.placeholder} style={{ top: start }} />;
            return (
              <BodyRow
                key={index}
                row={row}
                columns={columns}
                setting={setting}
                id={`${id}${row.ref}`}
                index={index}
                top={start}
                isSelected={listed ? selection.has(row.ref) : undefined}
                isOpen={row === cursor.row}
              />
            );
          })}
        </div>
      </div>
      {error && <ErrorState title="The memory could not be listed" error={error} onRetry={rows.retry} />}
      {listed && !error && count === 0 && (page ? empty : <LoadingState />)}
    </>
  );
}
