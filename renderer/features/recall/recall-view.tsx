import { MessageCircleQuestion, TextCursorInput } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useRef } from 'react';
import { create } from 'zustand';
import { useApi, useCommands, useMemory } from '../../app/index.ts';
import { EmptyState, KeyHints, Loaded, Page, PageBody, TextField, useSettled } from '../../ui/index.ts';
import styles from './recall.module.css';
import { RecallResult } from './recall-result.tsx';

/** Half a word matches other facts than the whole, so the answer waits for a pause in the typing. */
const PAUSE_MS = 150;

/** Kept while the window is open, so that one can go and fix a fact, and come back to the same question. */
const useDraft = create(() => ({ message: '' }));

export function RecallView(): ReactElement {
  const memory = useMemory();
  const { message } = useDraft();
  const asked = useSettled(message, PAUSE_MS).trim();
  const query = useApi('recall.preview', asked ? { ...memory, message: asked } : null);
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
      subtitle="What a message would bring to mind"
      actions={asked && <KeyHints hints={{ Message: '/', Move: 'j k', Open: 'o' }} />}
    >
      <PageBody>
        <div ref={composer}>
          <TextField
            label="Message to the agent"
            placeholder="When does Nora’s ferry leave?"
            description="Palimpsest’s own ranking, which may differ from the installed plugin’s. No counter moves."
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
          aria-busy={asked !== message.trim() || query.isFetching}
          tabIndex={-1}
        >
          {asked ? (
            <Loaded query={query}>{(preview) => <RecallResult key={asked} preview={preview} />}</Loaded>
          ) : (
            <EmptyState icon={MessageCircleQuestion} title="Try a message">
              Before it answers, the agent is handed a few facts that bear on what you wrote. See which, and
              why others are left out.
            </EmptyState>
          )}
        </section>
      </PageBody>
    </Page>
  );
}
