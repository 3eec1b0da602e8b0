import clsx from 'clsx';
import { Eraser, X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { factRef } from '../../../shared/entries.ts';
import { isDangerous, isKeptBack } from '../../../shared/findings.ts';
import type { FactDetail, FactRow, ScreenedVersion } from '../../../shared/listing.ts';
import { useApi, useCommands, useOpenStore, useReveal, useSession } from '../../app/index.ts';
import {
  Banner,
  EmptyState,
  formatDay,
  formatMoment,
  IconButton,
  Loaded,
  MemoryText,
  reasonsOf,
  Spacer,
} from '../../ui/index.ts';
import { GivenTo } from '../chats/given-to.tsx';
import { SaidAgainIn } from '../consolidation/said-again.tsx';
import { FactActions } from './fact-actions.tsx';
import styles from './fact-panel.module.css';
import { FactProperties } from './fact-properties.tsx';
import { GoneEntry } from './gone-entry.tsx';
import { RebuiltTimeline } from './rebuilt-timeline.tsx';
import { StatusBadge, Timeline } from './version-list.tsx';
import { headOf } from './versions.ts';
import { whyUndetermined } from './wording.ts';

/** Longer text is set as a paragraph. */
export const HEADLINE = 160;

interface FactPanelProps {
  factId: number;
  /** The fact as the table lists it on the past day in view. */
  pastRow: FactRow | null;
  /** A selection in the table has the keys. */
  yieldKeys: boolean;
  onClose(): void;
}

export function FactPanel({ factId, pastRow, yieldKeys, onClose }: FactPanelProps): ReactElement {
  const { path: store, history, timezone } = useOpenStore();
  const query = useApi('facts.detail', { store, factId });
  const state = query.isPlaceholderData ? undefined : query.data?.state;
  const reveal = useReveal('This fact', query.data && headOf(query.data)?.findings);
  useCommands([
    {
      id: 'fact.close',
      title: 'Close the fact',
      group: 'This fact',
      keysOnly: true,
      keys: yieldKeys ? undefined : 'escape',
      run: onClose,
    },
  ]);

  function body(detail: FactDetail): ReactElement {
    const head = headOf(detail);
    if (!head) {
      return (
        <EmptyState icon={Eraser} title="This fact was forgotten">
          {detail.forgottenAt && `On ${formatMoment(detail.forgottenAt, timezone)}. `}None of its text is
          kept.
        </EmptyState>
      );
    }
    return (
      <div key={detail.factId} className={styles.body}>
        <div className={styles.summary}>
          {pastRow?.factId === detail.factId && <OnThatDay row={pastRow} head={head} />}
          <MemoryText
            className={clsx(styles.content, head.content.length > HEADLINE && styles.prose)}
            text={head.content}
            findings={head.findings}
            revealRef={reveal}
          />
          {detail.state === 'current' && <ScreenNotice version={head} />}
          {/* Until the next fact has loaded, a key must not act on the one before. */}
          <FactActions detail={detail} yieldKeys={yieldKeys || query.isPlaceholderData} />
          <FactProperties detail={detail} head={head} />
        </div>
        {history ? (
          <Timeline versions={detail.versions} />
        ) : (
          <RebuiltTimeline entry={factRef(detail.factId)} />
        )}
        <SaidAgainIn entry={factRef(detail.factId)} />
        <GivenTo entry={factRef(detail.factId)} />
      </div>
    );
  }

  const loaded = <Loaded query={query}>{body}</Loaded>;
  return (
    <aside className={styles.panel} aria-label="Fact" aria-busy={query.isPlaceholderData}>
      <div className={styles.header}>
        <h2>Fact #{factId}</h2>
        {(state === 'ended' || state === 'merged') && <StatusBadge status={state} />}
        <Spacer />
        <IconButton icon={X} label="Close the fact" keys="escape" onPress={onClose} />
      </div>
      {!history && query.error?.code === 'not_found' ? (
        <GoneEntry entry={factRef(factId)}>{loaded}</GoneEntry>
      ) : (
        loaded
      )}
    </aside>
  );
}

function OnThatDay({ row, head }: { row: FactRow; head: ScreenedVersion }): ReactNode {
  const asOf = useSession((session) => session.asOf);
  if (!asOf || (row.content === head.content && !row.undetermined)) return null;
  const verdict = row.undetermined ? 'Undetermined' : asOf.clock === 'held' ? 'Held' : 'Believed';
  return (
    <>
      <div className={styles.then}>
        <strong>
          {verdict} on {formatDay(asOf.day)}
        </strong>
        {row.content !== head.content && <MemoryText text={row.content} findings={row.findings} />}
        {row.undetermined && <small>{whyUndetermined(row)}</small>}
      </div>
      <p className={styles.now}>{head.status === 'current' ? 'Today' : 'Its last wording'}</p>
    </>
  );
}

function ScreenNotice({ version: { findings } }: { version: ScreenedVersion }): ReactNode {
  const withheld = isKeptBack(findings, useOpenStore().withholds);
  const reasons = reasonsOf(findings).join(' ');
  if (!withheld && !isDangerous(findings))
    return reasons && <Banner title="Marked, but harmless.">{reasons}</Banner>;
  return (
    <Banner
      tone={withheld ? 'warning' : 'danger'}
      title={withheld ? 'Withheld from recall.' : 'Dangerous, and reaching the agent.'}
    >
      {reasons}
    </Banner>
  );
}
