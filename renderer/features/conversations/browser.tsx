import { MessagesSquare, SearchX } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import type { ConversationList, Layout } from '../../../shared/conversations.ts';
import { call, refresh, useApi, ViewSearch } from '../../app/index.ts';
import {
  Badge,
  EmptyState,
  ErrorState,
  formatAgo,
  formatCount,
  List,
  ListDetail,
  ListFooter,
  ListSummary,
  LoadingState,
  MemoryText,
  plural,
  Toolbar,
} from '../../ui/index.ts';
import { Chat } from './chat.tsx';
import { matchesIn, useSearch } from './use-search.ts';

const POLL_MS = 15_000;

/** The list of conversations beside the chosen one. `window` is the configured size. */
export function Browser({ window: configured }: { window: number }): ReactElement {
  const [typed, setTyped] = useState('');
  const [chosen, setChosen] = useState<string | null>(null);
  const [windows, setWindow] = useWindowSizes();
  const { search, progress } = useSearch(typed);
  const list = useApi('conversations.list', search, { pollEvery: search.query ? undefined : POLL_MS });

  const { conversations = [], total = 0 } = list.data ?? {};
  const selected = conversations.find(({ key }) => key === chosen) ?? conversations[0];
  // The list is ordered by activity, so a writer must not be able to move the selection.
  useEffect(() => selected && setChosen(selected.key), [selected]);

  if (list.error && !typed) {
    return <ErrorState title="Redis could not be read" error={list.error} onRetry={list.refetch} />;
  }
  if (!list.data && !typed) return <LoadingState label="Looking for conversations" />;
  if (total === 0 && !typed && !search.query && !list.isPlaceholderData) return <NoConversations />;

  const searched = progress?.total ? ` ${formatCount(progress.done)} of ${formatCount(progress.total)}` : '';
  const shown = total > conversations.length ? `The latest ${conversations.length} of ` : '';
  const left = (
    <>
      <Toolbar>
        <ViewSearch label="Search conversations" group="Conversations" value={typed} onChange={setTyped} />
      </Toolbar>
      <List
        label="Conversations"
        items={conversations}
        idOf={({ key }) => key}
        selectedId={selected?.key ?? null}
        onSelect={({ key }) => setChosen(key)}
      >
        {(conversation) => <Summary conversation={conversation} query={search.query} />}
      </List>
      <ListFooter role="status">
        {list.isPlaceholderData ? `Searching${searched}…` : `${shown}${plural(total, 'conversation')}`}
      </ListFooter>
    </>
  );
  const nothing = list.error ? (
    <ErrorState title="The search failed" error={list.error} onRetry={list.refetch} />
  ) : (
    <EmptyState icon={SearchX} title="Nothing matches">
      No message, agent or connection id holds those words.
    </EmptyState>
  );
  const right = selected ? (
    <Chat
      key={selected.key}
      name={selected}
      query={selected.matches > 0 ? search.query : ''}
      window={windows[selected.layout] ?? configured}
      onWindow={(size) => setWindow(selected.layout, size)}
    />
  ) : (
    nothing
  );
  return <ListDetail list={left} detail={right} />;
}

/** The size chosen for each layout. It shows at once, and is kept for the next visit. */
function useWindowSizes(): [Partial<Record<Layout, number>>, (layout: Layout, size: number) => void] {
  const saved = useApi('conversations.status', {}).data?.windows;
  const [chosen, setChosen] = useState<Partial<Record<Layout, number>>>({});
  const choose = (layout: Layout, window: number): void => {
    setChosen({ ...chosen, [layout]: window });
    // Where our folder takes nothing, the size still holds for this visit.
    call('conversations.setWindow', { layout, window }).then(
      () => refresh('conversations.status'),
      () => {},
    );
  };
  return [{ ...saved, ...chosen }, choose];
}

function Summary(props: {
  conversation: ConversationList['conversations'][number];
  query: string;
}): ReactElement {
  const { connectionId, agent, count, lastActive, matches } = props.conversation;
  return (
    <ListSummary
      name={<MemoryText text={connectionId} matches={matchesIn(connectionId, props.query)} lines={1} />}
      aside={matches > 0 && <Badge tone="accent">{plural(matches, 'match', 'matches')}</Badge>}
    >
      <bdi>{agent ?? 'Hologram'}</bdi> · {plural(count, 'message')}
      {lastActive && ` · ${formatAgo(lastActive)}`}
    </ListSummary>
  );
}

function NoConversations(): ReactElement {
  return (
    <EmptyState icon={MessagesSquare} title="No conversations in this database">
      The agent may keep them in its own process, or use another database number. A Hologram agent also drops
      each one after four quiet hours, and stores none when it runs on Ollama.
    </EmptyState>
  );
}
