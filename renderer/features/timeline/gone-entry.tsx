import clsx from 'clsx';
import type { ReactElement, ReactNode } from 'react';
import type { Ref } from '../../../shared/entries.ts';
import { goTo, useReveal } from '../../app/index.ts';
import { Banner, Button, LoadingState, MemoryText } from '../../ui/index.ts';
import styles from './fact-panel.module.css';
import { RebuiltTimeline, useRebuilt } from './rebuilt-timeline.tsx';

/** An entry that its source no longer has, as the chats remember it. `children` show if they do not. */
export function GoneEntry({ entry, children }: { entry: Ref; children: ReactElement }): ReactNode {
  const { timeline, isPending } = useRebuilt(entry);
  const last = timeline?.versions.at(-1);
  const reveal = useReveal(`This ${timeline?.kind ?? 'entry'}`, last?.findings);
  if (isPending) return <LoadingState label="Reading the chats" />;
  if (!timeline || !last) return children;
  return (
    <div className={styles.body}>
      <div className={styles.summary}>
        <MemoryText
          className={clsx(styles.content, styles.prose)}
          text={timeline.kind === 'skill' ? timeline.place : last.content}
          findings={timeline.kind === 'skill' ? [] : last.findings}
          revealRef={reveal}
        />
        {last.status === 'current' ? (
          <Banner title="Reworded since.">This is what it says now.</Banner>
        ) : (
          <Banner
            title="Removed."
            actions={
              <Button size="small" onPress={() => goTo('forget', { text: last.content })}>
                Trace
              </Button>
            }
          >
            Its text is still in old chats.
          </Banner>
        )}
      </div>
      <RebuiltTimeline entry={entry} />
    </div>
  );
}
