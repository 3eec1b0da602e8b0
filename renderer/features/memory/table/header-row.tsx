// biome-ignore-all lint/a11y/useSemanticElements: it heads a grid that is no table element
// biome-ignore-all lint/a11y/useFocusableInteractive: its buttons take the focus
import type { Table } from '@tanstack/react-table';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import type { EntryRow } from '../../../../shared/listing.ts';
import { runCommand } from '../../../app/index.ts';
import { Checkbox } from '../../../ui/index.ts';
import { deselect, useList } from '../list-state.ts';
import type { features } from './columns.tsx';
import styles from './entry-table.module.css';

interface HeaderRowProps {
  table: Table<typeof features, EntryRow>;
  count: number;
  /** In this list. What was ticked in another search is not the box's to drop. */
  selected: number;
}

// Memoised, since the table renders twice on each step of the slider.
const SelectAll = memo(
  (state: { isDisabled: boolean; isSelected: boolean; isIndeterminate: boolean }): ReactElement => (
    <Checkbox
      {...state}
      aria-label="Select all"
      onChange={() =>
        state.isSelected ? deselect(useList.getState().inSight) : runCommand('facts.selectAll')
      }
    />
  ),
);

export function HeaderRow({ table, count, selected }: HeaderRowProps): ReactElement {
  return (
    <div role="row" aria-rowindex={1} className={styles.header}>
      <div role="columnheader" data-column="select">
        <SelectAll
          isDisabled={count === 0}
          isSelected={selected > 0}
          isIndeterminate={selected > 0 && selected !== count}
        />
      </div>
      {table.getFlatHeaders().map(({ column }) => {
        const sorted = column.getIsSorted();
        return (
          <div
            key={column.id}
            role="columnheader"
            data-column={column.id}
            aria-sort={sorted ? `${sorted}ending` : undefined}
          >
            <button type="button" onClick={column.getToggleSortingHandler()}>
              {String(column.columnDef.header)}
              {sorted && (sorted === 'asc' ? <ArrowUp aria-hidden /> : <ArrowDown aria-hidden />)}
            </button>
          </div>
        );
      })}
    </div>
  );
}
