import { History } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import * as Aria from 'react-aria-components';
import type { Inbox, InboxEntry } from '../../../shared/contract/review.ts';
import type { Seen } from '../../../shared/entries.ts';
import { showEntry, useCommands, useOpenStore } from '../../app/index.ts';
import { Dialog, ErrorBanner, Keys, PageBody, Spinner, SubmitOrCancel } from '../../ui/index.ts';
import { type Choice, choicesFor, DISMISS_KEY } from './choices.ts';
import { DuplicateGroup, type Picks } from './duplicate-group.tsx';
import { EntryCard } from './entry-card.tsx';
import styles from './review.module.css';
import { useVerdicts } from './use-verdicts.ts';
import { questionOf } from './wording.ts';

/** One question, its evidence and its answers. */
export function Item({ entry, inbox }: { entry: InboxEntry; inbox: Inbox }): ReactElement {
  const { readOnly, timezone } = useOpenStore();
  const verdicts = useVerdicts();
  const [picks, setPicks] = useState<Picks>({ kept: '', spared: [] });
  const [askedKey, setAskedKey] = useState<string | null>(null);
  const keep = entry.facts.find(({ ref }) => ref === picks.kept) ?? (entry.facts[0] as Seen);
  const rest = entry.facts.filter((fact) => fact !== keep && !picks.spared.includes(fact.ref));
  const { canEnd, canMerge } = inbox;
  const choices = choicesFor({ entry, verdicts, canEnd, canMerge, keep, rest });
  const asked = choices.find(({ keys }) => keys === askedKey);
  const choose = (choice: Choice): unknown => (choice.warning ? setAskedKey(choice.keys) : choice.run());
  const close = (): void => setAskedKey(null);
  const isDisabled = ({ keys }: Choice): boolean => readOnly !== null && keys !== DISMISS_KEY;
  useCommands([
    ...choices.map((choice) => ({
      ...choice,
      id: `review.${choice.keys}`,
      group: 'This item',
      isDisabled: isDisabled(choice),
      run: () => choose(choice),
    })),
    {
      id: 'review.show',
      title: 'Show it in Memory',
      group: 'This item',
      icon: History,
      keys: 'o',
      run: () => showEntry(keep.ref),
    },
  ]);
  const { title, why } = questionOf(entry, inbox.minTrust, timezone);

  async function confirm(): Promise<void> {
    await asked?.run();
    close();
  }

  return (
    <>
      <PageBody className={styles.item}>
        <header className={styles.question}>
          <h2>{title}</h2>
          <p>{why}</p>
        </header>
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
        <ErrorBanner error={verdicts.error} />
        <fieldset className={styles.choices} aria-label="Verdicts" aria-busy={verdicts.isPending}>
          {choices.map((choice) => (
            <Aria.Button
              key={choice.keys}
              className={styles.choice}
              isDisabled={isDisabled(choice)}
              onPress={() => choose(choice)}
            >
              <Keys keys={choice.keys} />
              <strong>{choice.title}</strong>
              <span title={choice.effect}>{choice.effect}</span>
              <choice.icon aria-hidden />
            </Aria.Button>
          ))}
          {verdicts.isPending && (
            <span className={styles.busy}>
              <Spinner />
            </span>
          )}
        </fieldset>
      </PageBody>
      {asked?.warning && (
        <Dialog
          size="small"
          title={asked.warning.question}
          isLocked={verdicts.isPending}
          onClose={close}
          onSubmit={confirm}
          footer={
            <SubmitOrCancel
              autoFocus
              label={asked.warning.verb}
              isPending={verdicts.isPending}
              onCancel={close}
            />
          }
        >
          {asked.warning.text}
        </Dialog>
      )}
    </>
  );
}
