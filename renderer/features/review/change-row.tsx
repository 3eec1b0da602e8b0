import type { ReactElement, ReactNode } from 'react';
import type { FactRow } from '../../../shared/listing.ts';
import { FactLink } from '../../app/index.ts';
import { MemoryText, WordDiff } from '../../ui/index.ts';
import styles from './review.module.css';

const SIGNS = { added: '+', changed: '±', ended: '−', kept: '·' };

interface ChangeRowProps {
  kind: keyof typeof SIGNS;
  row: FactRow;
  /** Shows `row` as an edit of this. */
  from?: FactRow | null;
  note?: ReactNode;
}

/** One line of a list of changes. */
export function ChangeRow({ kind, row, from, note }: ChangeRowProps): ReactElement {
  return (
    <li className={styles.change} data-kind={kind}>
      <span className={styles.sign} aria-hidden>
        {SIGNS[kind]}
      </span>
      <div className={styles.cardBody}>
        {from ? (
          <WordDiff
            before={from.content}
            after={row.content}
            beforeFindings={from.findings}
            afterFindings={row.findings}
          />
        ) : (
          <MemoryText text={row.content} findings={row.findings} lines={3} />
        )}
        <div className={styles.details}>
          <FactLink factId={row.factId} />
          {note}
        </div>
      </div>
    </li>
  );
}
