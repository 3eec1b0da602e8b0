import { SpellCheck } from 'lucide-react';
import { Fragment, type ReactElement, type ReactNode, useState } from 'react';
import type { VersionStatus } from '../../../shared/facts.ts';
import type { ScreenedVersion } from '../../../shared/listing.ts';
import { useCommands, useFeatures, useOpenStore } from '../../app/index.ts';
import {
  Badge,
  Button,
  MemoryText,
  plural,
  QuarantineBadge,
  Segmented,
  ShowMore,
  type Tone,
} from '../../ui/index.ts';
import { LongDiff } from './long-diff.tsx';
import { TimeAxis } from './time-axis.tsx';
import styles from './timeline.module.css';
import { clocksOf, sourceParts } from './wording.ts';

const STATUSES: Record<VersionStatus, { label: string; tone: Tone }> = {
  current: { label: 'Current', tone: 'accent' },
  changed: { label: 'Changed', tone: 'neutral' },
  ended: { label: 'Ended', tone: 'neutral' },
  corrected: { label: 'Corrected', tone: 'danger' },
  merged: { label: 'Merged', tone: 'neutral' },
};

export function StatusBadge({ status }: { status: VersionStatus }): ReactElement {
  // A file from a fork may hold a status that we do not know.
  const { label, tone } = STATUSES[status] ?? { label: status, tone: 'neutral' };
  return <Badge tone={tone}>{label}</Badge>;
}

export function VersionDiff({
  before,
  after,
}: {
  before?: ScreenedVersion;
  after: ScreenedVersion;
}): ReactElement {
  if (!before || before.content === after.content)
    return <MemoryText text={after.content} findings={after.findings} />;
  return <LongDiff before={before} after={after} />;
}

const COMPARISONS = [
  { id: 'previous', label: 'Previous', description: 'Compare each version with the one before it' },
  { id: 'latest', label: 'Latest', description: 'Show what changed from each version to the latest' },
] as const;

interface TimelineProps<V> {
  versions: V[];
  about?: string;
  /** What follows a version's text. */
  more?(version: V): ReactNode;
}

export function Timeline<V extends ScreenedVersion>({
  versions,
  about,
  more,
}: TimelineProps<V>): ReactElement {
  const { today } = useOpenStore();
  const [withCorrected, setWithCorrected] = useState(false);
  const [against, setAgainst] = useState<'previous' | 'latest'>('previous');
  const corrected = versions.filter(({ status }) => status === 'corrected').length;
  const shown = withCorrected ? versions : versions.filter(({ status }) => status !== 'corrected');
  const latest = shown.findLast(({ status }) => status !== 'corrected');
  useCommands([
    {
      id: 'fact.mistakes',
      title: `${withCorrected ? 'Hide' : 'Show'} corrected wordings`,
      group: 'This fact',
      icon: SpellCheck,
      keys: 'shift+c',
      isDisabled: corrected === 0,
      run: () => setWithCorrected(!withCorrected),
    },
  ]);
  return (
    <section className={styles.timeline} aria-label="Timeline">
      <div className={styles.heading}>
        <h3>Timeline</h3>
        {shown.length > 2 && (
          <>
            <span aria-hidden>Compare with</span>
            <Segmented label="Compare with" options={COMPARISONS} value={against} onChange={setAgainst} />
          </>
        )}
      </div>
      {about && <p className={styles.about}>{about}</p>}
      <TimeAxis versions={shown} today={today} />
      <ShowMore items={[...shown].reverse()}>
        {(newestFirst) => (
          <ol className={styles.versions}>
            {newestFirst.map((version) => (
              <VersionItem key={version.seq} version={version} more={more?.(version)}>
                {against === 'latest' && latest ? (
                  <VersionDiff before={version} after={latest} />
                ) : (
                  <VersionDiff
                    before={version.rebuilt?.afterGap ? undefined : shown[shown.indexOf(version) - 1]}
                    after={version}
                  />
                )}
              </VersionItem>
            ))}
          </ol>
        )}
      </ShowMore>
      {corrected > 0 && (
        <Button variant="link" className={styles.tucked} onPress={() => setWithCorrected(!withCorrected)}>
          {withCorrected ? 'Hide' : 'Show'} {plural(corrected, 'corrected wording')}
        </Button>
      )}
    </section>
  );
}

function VersionItem({
  version,
  more,
  children,
}: {
  version: ScreenedVersion;
  more: ReactNode;
  children: ReactElement;
}): ReactElement {
  const { path: store, timezone, withholds } = useOpenStore();
  const links = useFeatures().map(
    ({ SourceLink }, index) => SourceLink && <SourceLink key={index} store={store} version={version} />,
  );
  return (
    <li className={styles.version} data-status={version.status}>
      <div className={styles.versionName}>
        <strong>v{version.seq}</strong>
        <StatusBadge status={version.status} />
        <QuarantineBadge findings={version.findings} withholds={withholds} />
      </div>
      {children}
      <dl className={styles.clocks}>
        {clocksOf(version, timezone).map(([name, when]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd title={`In ${timezone}`}>{when}</dd>
          </Fragment>
        ))}
        <dt>Source</dt>
        <dd className={styles.source}>
          <span>
            {sourceParts(version.source).map((part, index) => (
              <span key={part}>
                {index > 0 && ' · '}
                <bdi>{part}</bdi>
              </span>
            ))}
          </span>
          {links}
        </dd>
      </dl>
      {more}
    </li>
  );
}
