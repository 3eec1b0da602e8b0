import type { ReactElement, ReactNode } from 'react';
import type { Evidence } from '../../../shared/contract/review.ts';
import { FactLink, useFeatures, useOpenStore, useReveal } from '../../app/index.ts';
import { formatDay, MemoryText, plural, whoWrote } from '../../ui/index.ts';
import styles from './review.module.css';

interface FactCardProps {
  row: Evidence;
  /** The number by which verdicts name it. */
  mark?: number | false;
  /** How many other facts say the same, and share its fate. */
  copies?: number;
  state?: 'kept' | 'spared';
  actions?: ReactNode;
}

export function FactCard({ row, mark, copies = 0, state, actions }: FactCardProps): ReactElement {
  const { path: store, today } = useOpenStore();
  const SourceLink = useFeatures().find((feature) => feature.SourceLink)?.SourceLink;
  const reveal = useReveal('This item', row.findings);
  const details = [
    row.validFrom
      ? `Since ${formatDay(row.validFrom, today)}`
      : `Recorded ${formatDay(row.recordedOn, today)}`,
    whoWrote(row.source),
    `Trust ${row.trust.toFixed(2)}`,
    row.recalls > 0 ? `Recalled ${plural(row.recalls, 'time')}` : 'Usage unknown',
    row.confirmations > 0 && `Confirmed ${plural(row.confirmations, 'time')}`,
    copies > 0 && `With ${plural(copies, 'copy', 'copies')}`,
  ];
  return (
    <article className={styles.card} aria-label={`Fact #${row.factId}`} data-state={state}>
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
          <FactLink factId={row.factId} />
          {details.map((detail) => detail && <bdi key={detail}>{detail}</bdi>)}
          {SourceLink && <SourceLink store={store} version={row} />}
        </div>
      </div>
      {actions}
    </article>
  );
}
