import { ArchiveRestore, CheckCheck, CirclePause, FileDiff } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { countByKindInWords } from '../../../shared/entries.ts';
import {
  type Inbox,
  type InboxEntry,
  KIND_NAMES,
  REVIEW_KINDS,
  type ReviewKind,
} from '../../../shared/review.ts';
import {
  call,
  cancelJob,
  refresh,
  runCommand,
  useApi,
  useCommands,
  useCursor,
  useMemory,
  useProgress,
} from '../../app/index.ts';
import {
  Badge,
  Button,
  EmptyState,
  ErrorState,
  formatCount,
  KeyHints,
  List,
  ListDetail,
  ListFooter,
  LoadingState,
  MemoryText,
  PageBody,
  ProgressBar,
  plural,
  Segmented,
  Spacer,
  Toolbar,
} from '../../ui/index.ts';
import { DecideAll } from './decide-all.tsx';
import { KINDS } from './kinds.ts';
import styles from './review.module.css';
import { useReturn } from './use-return.ts';

type Filter = ReviewKind | 'all';

export function InboxTab(): ReactElement {
  const memory = useMemory();
  const [job] = useState(() => crypto.randomUUID());
  const progress = useProgress(job);
  const [filter, setFilter] = useState<Filter>('all');
  const {
    data: inbox,
    error,
    refetch,
    isFetchedAfterMount,
  } = useApi('review.inbox', { ...memory, kind: filter === 'all' ? undefined : filter }, { job });
  useCommands([
    {
      id: 'review.restore',
      title: 'Ask again about dismissed items',
      group: 'Review',
      icon: ArchiveRestore,
      keys: 'shift+r',
      isDisabled: !inbox?.dismissed,
      run: () => call('review.restoreDismissed', memory).then(() => refresh('review.')),
    },
  ]);
  if (error?.code === 'cancelled')
    return (
      <EmptyState
        icon={CirclePause}
        title="The comparison was cancelled"
        actions={<Button onPress={() => refetch()}>Start again</Button>}
      />
    );
  if (error) return <ErrorState error={error} onRetry={refetch} />;
  const label = 'Comparing every entry';
  if (!inbox && (progress?.total ?? 0) > 1)
    return (
      <PageBody>
        <ProgressBar progress={progress && { ...progress, label }} onCancel={() => cancelJob(job)} />
      </PageBody>
    );
  if (!inbox) return <LoadingState label={label} />;
  // An answer kept from an earlier visit may be from when this kind was empty.
  if (isFetchedAfterMount && filter !== 'all' && inbox.counts[filter] === 0) setFilter('all');
  const total = REVIEW_KINDS.reduce((sum, kind) => sum + inbox.counts[kind], 0);
  if (total === 0) return <Zero dismissed={inbox.dismissed} />;
  return <Queue inbox={inbox} total={total} filter={filter} onFilter={setFilter} />;
}

function Zero({ dismissed }: { dismissed: number }): ReactElement {
  const actions = (
    <>
      <Button icon={FileDiff} keys="g w" onPress={() => runCommand('review.changes')}>
        See what changed
      </Button>
      {dismissed > 0 && (
        <Button variant="ghost" icon={ArchiveRestore} onPress={() => runCommand('review.restore')}>
          Ask again about {plural(dismissed, 'dismissed item')}
        </Button>
      )}
    </>
  );
  return (
    <EmptyState icon={CheckCheck} tone="success" title="Nothing awaits review" actions={actions}>
      Every fact and note has been checked for conflicts, repeats, matters that have passed, junk and doubt.
      New items appear here as the agent learns.
    </EmptyState>
  );
}

const keyOf = ({ key }: InboxEntry): string => key;

function Queue(props: {
  inbox: Inbox;
  total: number;
  filter: Filter;
  onFilter(filter: Filter): void;
}): ReactElement {
  const { inbox, total, filter, onFilter } = props;
  const entries = inbox.entries.filter(({ kind }) => filter === 'all' || kind === filter);
  const [active, select] = useCursor('Review', entries, keyOf);
  useReturn(entries, filter, [active, select]);
  const options = [
    { id: 'all' as Filter, label: 'All', count: total },
    ...REVIEW_KINDS.filter((kind) => inbox.counts[kind] > 0).map((kind) => ({
      id: kind,
      label: kind === 'conflict' ? KIND_NAMES[kind] : KINDS[kind].label,
      count: inbox.counts[kind],
    })),
  ];
  const next = options[options.findIndex(({ id }) => id === filter) + 1]?.id ?? 'all';
  useCommands([
    {
      id: 'review.filter',
      title: 'Show the next kind of item',
      group: 'Review',
      keys: 'f',
      run: () => onFilter(next),
    },
  ]);
  const waiting = (filter === 'all' ? total : inbox.counts[filter]) - entries.length;
  const Card = active && KINDS[active.kind].Card;
  const list = (
    <>
      <List
        label="Awaiting review"
        items={entries}
        idOf={keyOf}
        selectedId={active?.key ?? null}
        onSelect={select}
      >
        {(entry) => <EntryRow entry={entry} />}
      </List>
      <ListFooter>
        <KeyHints hints={{ Move: 'j k', Kind: 'f' }} />
        {waiting > 0 && `${formatCount(waiting)} more to come`}
      </ListFooter>
    </>
  );
  return (
    <>
      <Toolbar>
        <Segmented
          label="Kind of item"
          className={styles.kinds}
          options={options}
          value={filter}
          onChange={onFilter}
        />
        <Spacer />
        {filter !== 'all' && entries.length > 1 && <DecideAll entries={entries} canEnd={inbox.canEnd} />}
      </Toolbar>
      <ListDetail
        list={list}
        detail={active && Card && <Card key={active.key} entry={active} inbox={inbox} />}
      />
    </>
  );
}

function EntryRow({ entry }: { entry: InboxEntry }): ReactElement {
  const { kind, rows, facts } = entry;
  const { label, icon, tone, Summary } = KINDS[kind];
  const shown = kind === 'conflict' || kind === 'related' ? rows : rows.slice(0, 1);
  return (
    <>
      <span className={styles.rowHead}>
        <Badge tone={tone} icon={icon}>
          {label}
        </Badge>
        {(kind === 'duplicate' || facts.length > 2) && countByKindInWords(facts.map(({ ref }) => ref))}
      </span>
      {Summary ? (
        <Summary entry={entry} />
      ) : (
        shown.map(({ ref, content, findings }) => (
          <MemoryText key={ref} text={content} findings={findings} lines={1} />
        ))
      )}
    </>
  );
}
