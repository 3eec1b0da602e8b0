import type { ReactElement, ReactNode } from 'react';
import type { Evidence } from '../../../shared/contract/review.ts';
import { factIdOf } from '../../../shared/entries.ts';
import { EntryLink, useFeatures, useOpenStore, useReveal } from '../../app/index.ts';
import { formatDay, MemoryText, plural, titleOf, whoWrote } from '../../ui/index.ts';
import styles from './review.module.css';

interface EntryCardProps {
  row: Evidence;
  /** The number by which verdicts name it. */
  mark?: number | false;
  /** How many other facts say the same, and share its fate. */
  copies?: number;
  state?: 'kept' | 'spared';
  actions?: ReactNode;
}

export function EntryCard({ row, mark, copies = 0, state, actions }: EntryCardProps): ReactElement {
  const { path: store, today } = useOpenStore();
  const SourceLink = useFeatures().find((feature) => feature.SourceLink)?.SourceLink;
  const reveal = useReveal('This item', row.findings);
  const copied = copies > 0 && `With ${plural(copies, 'copy', 'copies')}`;
  const details =
    row.kind !== 'fact'
      ? [
          `There by ${formatDay(row.recordedOn, today)}`,
          row.mirror && `Also kept as fact #${factIdOf(row.mirror)}`,
          copied,
        ]
      : [
          row.validFrom
            ? `Since ${formatDay(row.validFrom, today)}`
            : `Recorded ${formatDay(row.recordedOn, today)}`,
          whoWrote(row.source),
          `Trust ${row.trust.toFixed(2)}`,
          row.recalls > 0 ? `Recalled ${plural(row.recalls, 'time')}` : 'Usage unknown',
          row.confirmations > 0 && `Confirmed ${plural(row.confirmations, 'time')}`,
          copied,
        ];
  return (
    <article className={styles.card} aria-label={titleOf(row.ref)} data-state={state}>
      {mark && <span className={styles.mark}>{mark}</span>}
      <div className={styles.cardBody}>
        <MemoryText
          className={styles.text}
          text={row.content}
          findings={row.findings}
          matches={row.matches}
          revealRef={reveal}
        />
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
