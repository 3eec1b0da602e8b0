import { RotateCcw } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { RebuiltTimeline as Rebuilt, RebuiltVersion } from '../../../shared/contract/history.ts';
import type { Ref } from '../../../shared/entries.ts';
import {
  call,
  editWithUndo,
  showEntry,
  useAction,
  useApi,
  useMemory,
  useOpenStore,
} from '../../app/index.ts';
import { Button, ErrorBanner, MemoryText, Muted } from '../../ui/index.ts';
import styles from './timeline.module.css';
import { Timeline } from './version-list.tsx';

/** `isPending` until the answer is about this entry. */
export function useRebuilt(ref: Ref): {
  timeline: Rebuilt | null;
  problem: string | null;
  isPending: boolean;
} {
  const { data, error } = useApi('history.timeline', { ...useMemory(), ref }, { keepPrevious: false });
  return { timeline: data?.timeline ?? null, problem: data?.problem ?? null, isPending: !data && !error };
}

export function Dropped({ claims }: { claims: string[] }): ReactNode {
  return (
    claims.length > 0 && (
      <div className={styles.dropped}>
        <strong>No longer says</strong>
        {claims.map((claim, at) => (
          <MemoryText key={at} text={claim} lines={2} />
        ))}
      </div>
    )
  );
}

function Restore({ timeline, version }: { timeline: Rebuilt; version: RebuiltVersion }): ReactElement {
  const memory = useMemory();
  const { ref, revision } = timeline;
  const { seq } = version;
  const restore = useAction(async () => {
    const edit = call('history.restore', { ...memory, ref, revision, seq });
    const said = ({ status }: { status: string }): string =>
      status === 'exists' ? 'Another fact already says that' : `Restored v${seq}`;
    showEntry((await editWithUndo(memory.store, edit, said)).ref);
  });
  return (
    <div className={styles.restore}>
      <Button
        size="small"
        icon={RotateCcw}
        aria-label={`Restore v${seq}`}
        isDisabled={useOpenStore().readOnly !== null || restore.isPending}
        onPress={() => restore.run()}
      >
        Restore
      </Button>
      <ErrorBanner error={restore.error} />
    </div>
  );
}

/** The timeline of an entry whose source keeps no history. Nothing if the chats do not tell of it either. */
export function RebuiltTimeline({ entry }: { entry: Ref }): ReactNode {
  const { timeline, problem } = useRebuilt(entry);
  if (!timeline)
    return (
      problem && (
        <div className={styles.timeline}>
          <Muted>Its timeline is rebuilt from chats, which cannot be read. {problem}</Muted>
        </div>
      )
    );
  const current = timeline.versions.find(({ status }) => status === 'current');
  return (
    <Timeline
      versions={timeline.versions}
      about="Rebuilt from chats."
      more={(version) => (
        <>
          <Dropped claims={version.dropped} />
          {timeline.canRestore && version.content !== current?.content && (
            <Restore timeline={timeline} version={version} />
          )}
        </>
      )}
    />
  );
}
