// biome-ignore-all lint/a11y/useSemanticElements: it heads a grid that is no table element
// biome-ignore-all lint/a11y/useFocusableInteractive: its buttons take the focus
import { ArrowDown, ArrowUp } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { runCommand } from '../../../app/index.ts';
import { Checkbox } from '../../../ui/index.ts';
import { deselect, useList } from '../list-state.ts';
import type { Column } from './columns.tsx';
import styles from './entry-table.module.css';

interface HeaderRowProps {
  columns: Column[];
  /** How much of this list is ticked. What was ticked in another search is not the box's to drop. */
  ticked: 'none' | 'some' | 'all';
  isEmpty: boolean;
}

function Title({ column: { id, title, sort: first } }: { column: Column }): ReactElement {
  const sort = useList((list) => (list.sort?.by === id ? list.sort : undefined));
  // One way, the other way, and then the list's own order again.
  const next = !sort
    ? first
    : sort.descending === first?.descending
      ? { ...sort, descending: !sort.descending }
      : undefined;
  return (
    <div
      role="columnheader"
      data-column={id}
      aria-sort={sort && (sort.descending ? 'descending' : 'ascending')}
    >
      <button type="button" onClick={() => useList.setState({ sort: next })}>
        {title}
        {sort && (sort.descending ? <ArrowDown aria-hidden /> : <ArrowUp aria-hidden />)}
      </button>
    </div>
  );
}

// Memoised, since the table renders twice on each step of the slider.
export const HeaderRow = memo(
  ({ columns, ticked, isEmpty }: HeaderRowProps): ReactElement => (
    <div role="row" aria-rowindex={1} className={styles.header}>
      <div role="columnheader" data-column="select">
        <Checkbox
          aria-label="Select all"
          isDisabled={isEmpty}
          isSelected={ticked !== 'none'}
          isIndeterminate={ticked === 'some'}
          onChange={() =>
            ticked === 'none' ? runCommand('facts.selectAll') : deselect(useList.getState().inSight)
          }
        />
      </div>
      {columns.map((column) => (
        <Title key={column.id} column={column} />
      ))}
    </div>
  ),
);
