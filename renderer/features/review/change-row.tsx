import type { ReactElement, ReactNode } from 'react';
import { type EntryRow, excerptOf } from '../../../shared/listing.ts';
import { EntryLink } from '../../app/index.ts';
import { MemoryText } from '../../ui/index.ts';
import { LongDiff } from '../timeline/long-diff.tsx';
import { Dropped } from '../timeline/rebuilt-timeline.tsx';
import styles from './review.module.css';

const SIGNS = { added: '+', changed: '±', ended: '−', kept: '·' };

interface ChangeRowProps {
  kind: keyof typeof SIGNS;
  row: EntryRow;
  /** Shows `row` as an edit of this. */
  from?: EntryRow | null;
  note?: ReactNode;
  dropped?: string[];
}

/** One line of a list of changes. */
export function ChangeRow({ kind, row, from, note, dropped = [] }: ChangeRowProps): ReactElement {
  return (
    <li className={styles.change} data-kind={kind}>
      <span className={styles.sign} aria-hidden>
        {SIGNS[kind]}
      </span>
      <div className={styles.cardBody}>
        {from ? <LongDiff before={from} after={row} /> : <MemoryText {...excerptOf(row)} lines={3} />}
        <Dropped claims={dropped} />
        <div className={styles.details}>
          <EntryLink row={row} />
          {note}
        </div>
      </div>
    </li>
  );
}
