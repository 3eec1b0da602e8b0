import { type ReactElement, type ReactNode, useEffect, useRef } from 'react';
import type { Span } from '../../../shared/facts.ts';
import type { ScreenedText } from '../../../shared/findings.ts';
import { useReveal } from '../../app/index.ts';
import { MemoryText } from '../../ui/index.ts';
import styles from './recall.module.css';

export interface Cursor {
  /** The keys act on this one. */
  isActive: boolean;
  /** The person moved here, so it is kept in sight. */
  isChosen: boolean;
  onActivate(): void;
}

interface EntryItemProps {
  label: string;
  entry: ScreenedText & { matches?: Span[] };
  cursor: Cursor;
  badge: ReactNode;
  why?: string | undefined;
  /** Its last line. */
  children: ReactNode;
}

/** A fact or a note in one of the view's lists. */
export function EntryItem({ label, entry, cursor, badge, why, children }: EntryItemProps): ReactElement {
  const { isActive, isChosen, onActivate } = cursor;
  const row = useRef<HTMLLIElement>(null);
  const reveal = useReveal('This entry', isActive ? entry.findings : []);
  useEffect(() => {
    if (isChosen) row.current?.scrollIntoView({ block: 'nearest' });
  }, [isChosen]);
  return (
    <li
      ref={row}
      className={styles.fact}
      aria-label={label}
      aria-current={isActive}
      onFocus={onActivate}
      onPointerUp={onActivate}
    >
      <div className={styles.heading}>
        <MemoryText
          text={entry.content}
          findings={entry.findings}
          matches={entry.matches}
          revealRef={reveal}
        />
        {badge}
      </div>
      {why && <p className={styles.why}>{why}</p>}
      <div className={styles.evidence}>{children}</div>
    </li>
  );
}
