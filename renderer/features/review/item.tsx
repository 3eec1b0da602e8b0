import { type ReactElement, useState } from 'react';
import type { Seen } from '../../../shared/entries.ts';
import { useOpenStore } from '../../app/index.ts';
import { choicesFor } from './choices.ts';
import { DuplicateGroup, type Picks } from './duplicate-group.tsx';
import { EntryCard } from './entry-card.tsx';
import { type CardProps, Question } from './question.tsx';
import styles from './review.module.css';
import { useVerdicts } from './use-verdicts.ts';
import { questionOf } from './wording.ts';

export function Item({ entry, inbox }: CardProps): ReactElement {
  const { timezone } = useOpenStore();
  const verdicts = useVerdicts();
  const [picks, setPicks] = useState<Picks>({ kept: '', spared: [] });
  const keep = entry.facts.find(({ ref }) => ref === picks.kept) ?? (entry.facts[0] as Seen);
  const rest = entry.facts.filter((fact) => fact !== keep && !picks.spared.includes(fact.ref));
  const { canEnd, canMerge } = inbox;
  const choices = choicesFor({ entry, verdicts, canEnd, canMerge, keep, rest });
  return (
    <Question
      {...questionOf(entry, inbox.minTrust, timezone)}
      choices={choices}
      verdicts={verdicts}
      subject={keep.ref}
    >
      {entry.kind === 'duplicate' ? (
        <DuplicateGroup entry={entry} picks={{ ...picks, kept: keep.ref }} onPick={setPicks} />
      ) : (
        <div className={styles.cards}>
          {entry.rows.map((row, at) => (
            <EntryCard
              key={row.ref}
              row={row}
              mark={entry.kind === 'conflict' && at + 1}
              copies={entry.copies?.[at]?.length}
            />
          ))}
        </div>
      )}
    </Question>
  );
}
