// biome-ignore-all lint/a11y/useSemanticElements: virtualised rows are positioned one by one, which a table element does not allow
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid holds the focus and points at a row with aria-activedescendant
import { memo, type ReactElement } from 'react';
import type { EntryRow } from '../../../../shared/listing.ts';
import { CheckMark } from '../../../ui/index.ts';
import type { Column, Setting } from './columns.tsx';
import styles from './entry-table.module.css';

interface BodyRowProps {
  row: EntryRow;
  columns: Column[];
  setting: Setting;
  id: string;
  /** In the whole list. */
  index: number;
  top: number;
  /** Undefined in a table that has no header and nothing to tick. */
  isSelected: boolean | undefined;
  isOpen: boolean;
}

/** The grid handles its clicks and keys. */
export const BodyRow = memo(
  ({ row, columns, setting, id, index, top, isSelected, isOpen }: BodyRowProps): ReactElement => (
    <div
      id={id}
      role="row"
      aria-rowindex={index + (isSelected === undefined ? 1 : 2)}
      aria-selected={isSelected}
      data-index={index}
      data-open={isOpen || undefined}
      data-ended={(row.status === 'ended' && !setting.inPast) || undefined}
      className={styles.row}
      style={{ top }}
    >
      <div role="gridcell" data-column="select">
        {isSelected !== undefined && <CheckMark state={isSelected} />}
      </div>
      {columns.map((column) => (
        <div key={column.id} role="gridcell" data-column={column.id}>
          {column.cell(row, setting)}
        </div>
      ))}
    </div>
  ),
);
