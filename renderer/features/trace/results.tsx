import { Footprints, SearchCheck } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { BEYOND_REACH, type Erasure, inState, type TracedPlace } from '../../../shared/trace.ts';
import { useStoreInfo } from '../../app/index.ts';
import {
  Banner,
  EmptyState,
  ErrorState,
  formatCount,
  Muted,
  PageBody,
  ProgressBar,
  plural,
} from '../../ui/index.ts';
import { Copies } from './copies.tsx';
import { DeleteChats } from './delete-chats.tsx';
import { Places } from './places.tsx';
import styles from './trace.module.css';
import type { Tracing } from './use-trace.ts';

export function Results({
  trace,
  onRetry,
  onDeleted,
}: {
  trace: Tracing;
  onRetry(): void;
  onDeleted(erasure: Erasure): void;
}): ReactNode {
  const { places } = trace;
  const whose = useStoreInfo()?.sample ? 'the sample’s' : 'every profile’s';
  if (trace.error)
    return <ErrorState title="The trace could not run" error={trace.error} onRetry={onRetry} />;
  if (trace.isSearching) {
    return (
      <PageBody>
        <ProgressBar label="Searching" progress={trace.progress} onCancel={trace.cancel} />
      </PageBody>
    );
  }
  if (!places) {
    return (
      <EmptyState icon={Footprints} title="Where else does it live?">
        Searches {whose} memory files, notes, conversations, snapshots, backups, skills and logs. Nothing is
        changed until you tick it, and what you type is not kept.
      </EmptyState>
    );
  }
  return (
    <PageBody>
      <div className={styles.results}>
        <Summary places={places} />
        <Copies trace={trace} />
        {trace.token && <DeleteChats places={places} token={trace.token} onDone={onDeleted} />}
        <Places
          places={places.filter(({ matches }) => matches.length === 0)}
          foundLabel="for you to clear"
          open={['found', 'unchecked']}
        />
        <Muted className={styles.reach}>{BEYOND_REACH}</Muted>
      </div>
    </PageBody>
  );
}

function Summary({ places }: { places: TracedPlace[] }): ReactElement {
  const [found, unchecked] = [inState(places, 'found').length, inState(places, 'unchecked').length];
  if (found > 0) {
    return (
      <h2 className={styles.total}>
        Found in {formatCount(found)} of {plural(places.length, 'place')}
      </h2>
    );
  }
  return unchecked > 0 ? (
    <Banner tone="warning" title="Not found, but not everything was checked.">
      {plural(unchecked, 'place')} could not be read.
    </Banner>
  ) : (
    <Banner tone="success" icon={SearchCheck} title="Not found.">
      Every place was read to its end, search indexes included.
    </Banner>
  );
}
