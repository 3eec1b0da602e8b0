import { Sparkles } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge, formatCount } from '../../ui/index.ts';
import styles from './models.module.css';
import { type Embedded, whileEmbedding } from './use-models.ts';

/** Heads the results that lack the words of a search. */
export function MeaningHeading({ count }: { count: number }): ReactElement {
  return (
    <span className={styles.heading}>
      <Sparkles aria-hidden />
      Close in meaning {count > 0 && <Badge tone="accent">{formatCount(count)}</Badge>}
    </span>
  );
}

function statusOf(found: Embedded): string {
  if (!found) return 'Looking by meaning…';
  const { done = 0, total = 0 } = found.embedded ?? {};
  return whileEmbedding(found)
    ? `The model has read ${formatCount(done)} of ${formatCount(total)} entries so far`
    : '';
}

/** Why there may be more than is shown. */
export function MeaningStatus({ found, error }: { found: Embedded; error: Error | null }): ReactElement {
  return (
    <span className={styles.status} role={error ? 'alert' : undefined} title={error?.message}>
      {error?.message ?? statusOf(found)}
    </span>
  );
}
