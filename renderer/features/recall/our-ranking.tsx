import { Check, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ExplainedFact, RecallPreview } from '../../../shared/recall.ts';
import { FactLink, useOpenStore } from '../../app/index.ts';
import {
  Badge,
  CopyButton,
  FramedList,
  formatCount,
  Muted,
  plural,
  Row,
  Section,
  Spacer,
} from '../../ui/index.ts';
import { type Cursor, EntryItem } from './entry-item.tsx';
import styles from './recall.module.css';
import { LABELS, percent, whyNothing, whyOut } from './wording.ts';

/** Of a long message, the first few. */
const LACKING_SHOWN = 6;

function FactReason(props: {
  fact: ExplainedFact;
  settings: RecallPreview['settings'];
  cursor: Cursor;
}): ReactElement {
  const { fact, settings, cursor } = props;
  const { today } = useOpenStore();
  const why = whyOut(fact, settings, today);
  const { tone, title } = LABELS[fact.outcome];
  return (
    <EntryItem
      label={`Fact #${fact.factId}`}
      entry={fact}
      cursor={cursor}
      why={why}
      badge={why && <Badge tone={tone}>{title}</Badge>}
    >
      <FactLink factId={fact.factId} />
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
        {fact.byMeaning ? 'By meaning' : `${percent(fact.coverage)} match`} · trust {fact.trust.toFixed(2)}
        {fact.decay < 0.995 && ` · faded to ${percent(fact.decay)}`}
      </span>
    </EntryItem>
  );
}

export function OurRanking(props: {
  preview: RecallPreview;
  cursorOf(factId: number): Cursor;
}): ReactElement {
  const { preview, cursorOf } = props;
  const { block, tokens, recalled, missed, settings } = preview;
  const budget = settings.maxTokens > 0 ? ` of ${formatCount(settings.maxTokens)}` : '';
  const list = (label: string, facts: ExplainedFact[]): ReactElement => (
    <FramedList label={label}>
      {facts.map((fact) => (
        <FactReason key={fact.factId} fact={fact} settings={settings} cursor={cursorOf(fact.factId)} />
      ))}
    </FramedList>
  );
  return (
    <>
      {block ? (
        <>
          {list('Chosen by Palimpsest', recalled)}
          <Row>
            <Muted className={styles.size}>
              {plural(recalled.length, 'fact')} · about {formatCount(tokens)}
              {budget} tokens
            </Muted>
            <Spacer />
            <CopyButton text={block} label="Copy Palimpsest’s block" />
          </Row>
        </>
      ) : (
        <p className={styles.nothing}>
          <strong>It would choose nothing.</strong> {whyNothing(preview)}
        </p>
      )}
      {missed.length > 0 && <Section title="Its near misses">{list('Near misses', missed)}</Section>}
    </>
  );
}
