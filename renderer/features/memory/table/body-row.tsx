// biome-ignore-all lint/a11y/useSemanticElements: virtualised rows are positioned one by one, which a table element does not allow
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid holds the focus and points at a row with aria-activedescendant
import { flexRender, type Row } from '@tanstack/react-table';
import { memo, type ReactElement } from 'react';
import type { EntryRow } from '../../../../shared/listing.ts';
import { CheckMark } from '../../../ui/index.ts';
import type { features } from './columns.tsx';
import styles from './entry-table.module.css';

interface BodyRowProps {
  row: Row<typeof features, EntryRow>;
  id: string;
  /** In the whole list. */
  index: number;
  top: number;
  /** Undefined in a table that has no header and nothing to tick. */
  isSelected: boolean | undefined;
  isOpen: boolean;
  isEnded: boolean;
}

/** The table makes new rows of every page, also around facts that are the same. */
const isSame = (before: BodyRowProps, after: BodyRowProps): boolean =>
  (Object.keys(after) as (keyof BodyRowProps)[]).every((name) =>
    name === 'row' ? before.row.original === after.row.original : before[name] === after[name],
  );

/** The grid handles its clicks and keys. */
export const BodyRow = memo(
  ({ row, id, index, top, isSelected, isOpen, isEnded }: BodyRowProps): ReactElement => (
    <div
      id={id}
      role="row"
      aria-rowindex={index + (isSelected === undefined ? 1 : 2)}
      aria-selected={isSelected}
      data-index={index}
      data-open={isOpen || undefined}
      data-ended={isEnded || undefined}
      className={styles.row}
      style={{ top }}
    >
      <div role="gridcell" data-column="select">
        {isSelected !== undefined && <CheckMark state={isSelected} />}
      </div>
      {row.getAllCells().map((cell) => (
        <div key={cell.column.id} role="gridcell" data-column={cell.column.id}>
          {flexRender(cell.column.columnDef.cell, cell.getContext())}
        </div>
      ))}
    </div>
  ),
  isSame,
);
