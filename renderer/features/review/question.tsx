import { History } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import * as Aria from 'react-aria-components';
import type { Ref } from '../../../shared/entries.ts';
import type { Inbox, InboxEntry } from '../../../shared/review.ts';
import { showEntry, useCommands, useOpenStore } from '../../app/index.ts';
import {
  Button,
  Dialog,
  ErrorBanner,
  Keys,
  MemoryText,
  PageBody,
  Spacer,
  Spinner,
  SubmitOrCancel,
} from '../../ui/index.ts';
import { type Choice, DISMISS_KEY } from './choices.ts';
import styles from './review.module.css';
import type { Verdicts } from './use-verdicts.ts';

export interface CardProps {
  entry: InboxEntry;
  inbox: Inbox;
}

interface QuestionProps {
  title: string;
  why: string;
  choices: Choice[];
  /** The state of whatever the choices run. */
  verdicts: Pick<Verdicts, 'isPending' | 'error'>;
  /** The entry that `o` shows in Memory. */
  subject?: Ref;
  /** In a low window the choices are then set in two columns, or they would hide the evidence. */
  isCrowded?: boolean;
  /** No verdict writes to the fact store, so it does not matter if that is read-only. */
  isOfNotes?: boolean;
  /** The evidence. */
  children: ReactNode;
}

/** One question, its evidence and its answers, each with a key. */
export function Question({
  title,
  why,
  choices,
  verdicts,
  subject,
  isCrowded,
  isOfNotes,
  children,
}: QuestionProps): ReactElement {
  const { readOnly } = useOpenStore();
  const [askedKey, setAskedKey] = useState<string | null>(null);
  const asked = choices.find(({ keys }) => keys === askedKey);
  const { claims = [], instead } = asked?.warning ?? {};
  const choose = (choice: Choice): unknown => (choice.warning ? setAskedKey(choice.keys) : choice.run());
  const close = (): void => setAskedKey(null);
  const isLocked = isOfNotes ? readOnly?.code === 'bad_config' : readOnly !== null;
  const isDisabled = ({ keys }: Choice): boolean => isLocked && keys !== DISMISS_KEY;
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
      isDisabled: !subject,
      run: () => subject && showEntry(subject),
    },
  ]);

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
        {children}
        <ErrorBanner error={verdicts.error} />
        <fieldset
          className={styles.choices}
          data-many={isCrowded || undefined}
          aria-label="Verdicts"
          aria-busy={verdicts.isPending}
        >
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
          size={instead ? 'medium' : 'small'}
          title={asked.warning.question}
          isLocked={verdicts.isPending}
          onClose={close}
          onSubmit={confirm}
          footer={
            <>
              {instead && (
                <Button
                  icon={instead.icon}
                  onPress={() => {
                    close();
                    instead.run();
                  }}
                >
                  {instead.title}
                </Button>
              )}
              <Spacer />
              <SubmitOrCancel
                autoFocus
                label={asked.warning.verb}
                isPending={verdicts.isPending}
                onCancel={close}
              />
            </>
          }
        >
          {asked.warning.text}
          {claims.length > 0 && (
            <ul className={styles.lost}>
              {claims.map((claim, at) => (
                <li key={at}>
                  <MemoryText {...claim} text={claim.text.trimEnd()} />
                </li>
              ))}
            </ul>
          )}
        </Dialog>
      )}
    </>
  );
}
