import { Check, X } from 'lucide-react';
import { type ReactElement, useEffect, useRef } from 'react';
import type { ExplainedFact, RecallPreview } from '../../../shared/recall.ts';
import { FactLink, useOpenStore, useReveal } from '../../app/index.ts';
import { Badge, MemoryText, Spacer } from '../../ui/index.ts';
import styles from './recall.module.css';
import { LABELS, percent, whyOut } from './wording.ts';

/** Of a long message, the first few. */
const LACKING_SHOWN = 6;

interface FactReasonProps {
  fact: ExplainedFact;
  settings: RecallPreview['settings'];
  /** The keys act on this one. */
  isActive: boolean;
  /** The person moved here, so it is kept in sight. */
  isChosen: boolean;
  onActivate(): void;
}

export function FactReason({
  fact,
  settings,
  isActive,
  isChosen,
  onActivate,
}: FactReasonProps): ReactElement {
  const { today } = useOpenStore();
  const { factId, outcome, findings } = fact;
  const row = useRef<HTMLLIElement>(null);
  const reveal = useReveal('This fact', isActive ? findings : []);
  useEffect(() => {
    if (isChosen) row.current?.scrollIntoView({ block: 'nearest' });
  }, [isChosen]);
  const why = whyOut(fact, settings, today);
  return (
    <li
      ref={row}
      className={styles.fact}
      aria-label={`Fact #${factId}`}
      aria-current={isActive}
      onFocus={onActivate}
      onPointerUp={onActivate}
    >
      <div className={styles.heading}>
        <MemoryText text={fact.content} findings={findings} matches={fact.matches} revealRef={reveal} />
        {why && <Badge tone={LABELS[outcome].tone}>{LABELS[outcome].title}</Badge>}
      </div>
      {why && <p className={styles.why}>{why}</p>}
      <div className={styles.evidence}>
        <FactLink factId={factId} />
        {fact.held.map((word) => (
          <span key={word} className={styles.held}>
            <Check role="img" aria-label="Has" /> <bdi>{word}</bdi>
          </span>
        ))}
        {fact.lacking.slice(0, LACKING_SHOWN).map((word) => (
          <span key={word} className={styles.lacking}>
            <X role="img" aria-label="Lacks" /> <bdi>{word}</bdi>
          </span>
        ))}
        <Spacer />
        <span className={styles.figures}>
          {percent(fact.coverage)} match · trust {fact.trust.toFixed(2)}
          {fact.decay < 0.995 && ` · faded to ${percent(fact.decay)}`}
        </span>
      </div>
    </li>
  );
}
