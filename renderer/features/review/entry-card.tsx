import type { ReactElement, ReactNode } from 'react';
import { factIdOf, type Ref } from '../../../shared/entries.ts';
import type { Evidence } from '../../../shared/review.ts';
import { EntryLink, useFeatures, useOpenStore } from '../../app/index.ts';
import { formatDay, plural, titleOf, whoWrote } from '../../ui/index.ts';
import { ComparedText } from './compared-text.tsx';
import styles from './review.module.css';

interface EntryCardProps {
  row: Evidence;
  /** The entry from which its differences are marked. */
  against?: Ref | undefined;
  /** The number by which verdicts name it. */
  mark?: number | false;
  /** How many other facts say the same, and share its fate. */
  copies?: number;
  state?: 'kept' | 'spared';
  actions?: ReactNode;
}

export function EntryCard({ row, against, mark, copies = 0, state, actions }: EntryCardProps): ReactElement {
  const { path: store, today } = useOpenStore();
  const SourceLink = useFeatures().find((feature) => feature.SourceLink)?.SourceLink;
  const copied = copies > 0 && `With ${plural(copies, 'copy', 'copies')}`;
  const details =
    row.kind !== 'fact'
      ? [
          `${row.kind === 'row' ? 'Recorded' : 'There by'} ${formatDay(row.recordedOn, today)}`,
          row.mirror && `Also kept as fact #${factIdOf(row.mirror)}, which shares its fate`,
          copied,
        ]
      : [
          row.validFrom
            ? `Since ${formatDay(row.validFrom, today)}`
            : `Recorded ${formatDay(row.recordedOn, today)}`,
          // Its timeline may still find one in the chats.
          (row.source.platform ?? row.source.via ?? 'legacy') !== 'legacy' && whoWrote(row.source),
          `Trust ${row.trust.toFixed(2)}`,
          row.recalls > 0 ? `Recalled ${plural(row.recalls, 'time')}` : 'Usage unknown',
          row.confirmations > 0 && `Confirmed ${plural(row.confirmations, 'time')}`,
          copied,
        ];
  return (
    <article className={styles.card} aria-label={titleOf(row.ref)} data-state={state}>
      {mark && <span className={styles.mark}>{mark}</span>}
      <div className={styles.cardBody}>
        <ComparedText row={row} against={against} />
        <div className={styles.details}>
          <EntryLink row={row} />
          {details.map((detail) => detail && <bdi key={detail}>{detail}</bdi>)}
          {SourceLink && row.kind === 'fact' && <SourceLink store={store} version={row} />}
        </div>
      </div>
      {actions}
    </article>
  );
}
