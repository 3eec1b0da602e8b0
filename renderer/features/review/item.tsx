import { type ReactElement, use, useState } from 'react';
import type { Judged } from '../../../shared/review.ts';
import { useOpenStore } from '../../app/index.ts';
import { EntryCard } from './entry-card.tsx';
import { entryChoices } from './entry-choices.ts';
import { EntryGroup, type Picks, useGroupRows } from './entry-group.tsx';
import { groupChoices, isPair, pairChoices } from './pair-choices.ts';
import { type CardProps, Question } from './question.tsx';
import styles from './review.module.css';
import { OpenDraft } from './rewrite-dialog.tsx';
import { useVerdicts } from './use-verdicts.ts';
import { questionOf } from './wording.ts';

/** An item about one entry, a pair or a group. */
export function Item({ entry, inbox }: CardProps): ReactElement {
  const { timezone } = useOpenStore();
  const verdicts = useVerdicts();
  const edit = use(OpenDraft);
  const [picks, setPicks] = useState<Picks>({ kept: '', spared: [] });
  const { rows, ...more } = useGroupRows(entry);
  const isGroup = entry.facts.length > 1 && !isPair(entry);
  // A related group has its newest last.
  const proposed = (isGroup && entry.kind === 'related' ? entry.facts.at(-1) : entry.facts[0]) as Judged;
  const keep = entry.facts.find(({ ref }) => ref === picks.kept) ?? proposed;
  const rest = entry.facts.filter((fact) => fact !== keep && !picks.spared.includes(fact.ref));
  const choicesFor = isGroup ? groupChoices : isPair(entry) ? pairChoices : entryChoices;
  return (
    <Question
      {...questionOf(entry, inbox.minTrust, timezone)}
      choices={choicesFor({ entry, rows, inbox, verdicts, keep, rest, edit })}
      verdicts={verdicts}
      subject={keep.ref}
      isOfNotes={entry.rows.every((row) => row.kind === 'note' && !row.mirror)}
      isCrowded={entry.kind === 'conflict' || entry.kind === 'related'}
    >
      {isGroup ? (
        <EntryGroup
          entry={entry}
          rows={rows}
          {...more}
          picks={{ ...picks, kept: keep.ref }}
          onPick={setPicks}
        />
      ) : (
        <div className={styles.cards}>
          {rows.map((row, at) => (
            <EntryCard
              key={row.ref}
              row={row}
              against={rows[1 - at]?.ref}
              mark={isPair(entry) && at + 1}
              copies={entry.copies?.[at]?.length}
            />
          ))}
        </div>
      )}
    </Question>
  );
}
