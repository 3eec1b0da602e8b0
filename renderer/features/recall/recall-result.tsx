import { Copy, History, Pencil } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { ExplainedFact, RecallPreview } from '../../../shared/recall.ts';
import { openEditor, showFact, useCommands, useMoveKeys, useOpenStore } from '../../app/index.ts';
import {
  CopyButton,
  copyText,
  FramedList,
  formatCount,
  Muted,
  plural,
  Section,
  toast,
} from '../../ui/index.ts';
import { FactReason } from './fact-reason.tsx';
import styles from './recall.module.css';
import { whyNothing } from './wording.ts';

export function RecallResult({ preview }: { preview: RecallPreview }): ReactElement {
  const { readOnly } = useOpenStore();
  const { block, recalled, missed, settings } = preview;
  const facts = [...recalled, ...missed];
  // The cursor stays on its fact when an edit moves that from one list to the other.
  const [chosenId, choose] = useState<number>();
  const active = facts.find(({ factId }) => factId === chosenId) ?? facts[0];
  useMoveKeys('Recall', facts, active ? facts.indexOf(active) : -1, (fact) => choose(fact.factId));

  const factId = active?.factId ?? 0;
  useCommands([
    {
      id: 'recall.show',
      title: 'Show its timeline',
      group: 'This fact',
      icon: History,
      keys: 'o',
      isDisabled: !active,
      run: () => showFact(factId),
    },
    {
      id: 'recall.edit',
      title: 'Edit…',
      group: 'This fact',
      icon: Pencil,
      keys: 'e',
      isDisabled: !active || readOnly !== null,
      run: () => openEditor({ mode: 'edit', factId }),
    },
    {
      id: 'recall.copy',
      title: 'Copy the block',
      group: 'Recall',
      icon: Copy,
      keys: 'c',
      isDisabled: !block,
      run: async () => (await copyText(block)) && toast('Copied the block'),
    },
  ]);

  const list = (members: ExplainedFact[]): ReactElement => (
    <FramedList>
      {members.map((fact) => (
        <FactReason
          key={fact.factId}
          fact={fact}
          settings={settings}
          isActive={fact === active}
          isChosen={fact.factId === chosenId}
          onActivate={() => choose(fact.factId)}
        />
      ))}
    </FramedList>
  );
  return (
    <>
      <Block preview={preview} />
      {recalled.length > 0 && <Section title="Why these are in">{list(recalled)}</Section>}
      {missed.length > 0 && <Section title="Near misses">{list(missed)}</Section>}
    </>
  );
}

function Block({ preview }: { preview: RecallPreview }): ReactElement {
  const { block, tokens, recalled, settings } = preview;
  const budget = settings.maxTokens > 0 ? ` of ${formatCount(settings.maxTokens)}` : '';
  const size = `${plural(recalled.length, 'fact')} · about ${formatCount(tokens)}${budget} tokens`;
  return (
    <Section
      title="What the agent would be handed"
      actions={
        block && (
          <>
            <Muted className={styles.size}>{size}</Muted>
            <CopyButton text={block} label="Copy the block" />
          </>
        )
      }
    >
      <div role="status">
        {block ? (
          <pre className={styles.block}>{block}</pre>
        ) : (
          <p className={styles.nothing}>
            <strong>Nothing.</strong> {whyNothing(preview)}
          </p>
        )}
      </div>
    </Section>
  );
}
