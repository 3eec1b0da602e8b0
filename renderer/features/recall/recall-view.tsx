import { TextCursorInput } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useRef } from 'react';
import { create } from 'zustand';
import { useApi, useCommands, useMemory } from '../../app/index.ts';
import { KeyHints, Loaded, Page, PageBody, TextField, useSettled } from '../../ui/index.ts';
import styles from './recall.module.css';
import { RecallResult } from './recall-result.tsx';

/** Half a word matches other facts than the whole, so the answer waits for a pause in the typing. */
const PAUSE_MS = 150;

/** No event tells of a provider that was installed or selected outside the window. */
const SETTINGS_MS = 5_000;

/** Kept while the window is open, so that one can go and fix a fact, and come back to the same question. */
const useDraft = create(() => ({ message: '' }));

export function RecallView(): ReactElement {
  const memory = useMemory();
  const { message } = useDraft();
  const asked = useSettled(message, PAUSE_MS).trim();
  const predicted = useApi('recall.predict', { ...memory, message: asked }, { pollEvery: SETTINGS_MS });
  const ours = useApi('recall.preview', asked ? { ...memory, message: asked } : null);
  const composer = useRef<HTMLDivElement>(null);
  const results = useRef<HTMLElement>(null);
  useCommands([
    {
      id: 'recall.type',
      title: 'Type a message',
      group: 'Recall',
      icon: TextCursorInput,
      keys: '/',
      run: () => composer.current?.querySelector('textarea')?.select(),
    },
  ]);

  function leaveOnEnter(event: KeyboardEvent): void {
    const done = event.key === 'Escape' || (event.key === 'Enter' && !event.shiftKey);
    if (!done || event.nativeEvent.isComposing) return;
    event.preventDefault();
    results.current?.focus({ preventScroll: true });
  }

  return (
    <Page
      title="Recall"
      subtitle="What the agent would be sent"
      actions={asked && <KeyHints hints={{ Message: '/', Move: 'j k', Open: 'o' }} />}
    >
      <PageBody className={styles.page}>
        <div ref={composer}>
          <TextField
            label="Message to the agent"
            placeholder="When does Nora’s ferry leave?"
            description="Taken as the first message of a new chat. Nothing is sent, and no counter moves."
            rows={2}
            autoFocus
            value={message}
            onChange={(typed) => useDraft.setState({ message: typed })}
            onKeyDown={leaveOnEnter}
          />
        </div>
        <section
          ref={results}
          className={styles.results}
          aria-label="What is recalled"
          aria-busy={asked !== message.trim() || predicted.isPlaceholderData || ours.isFetching}
          tabIndex={-1}
        >
          <Loaded query={predicted}>
            {(prediction) => (
              <RecallResult key={asked} isAsked={asked !== ''} prediction={prediction} ours={ours} />
            )}
          </Loaded>
        </section>
      </PageBody>
    </Page>
  );
}
