import { MessagesSquare, SearchX } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import { CHATS_PER_PAGE, type ChatList } from '../../../shared/chats.ts';
import { useApi, ViewSearch } from '../../app/index.ts';
import {
  Button,
  EmptyState,
  ErrorState,
  formatCount,
  List,
  ListDetail,
  ListFooter,
  ListSummary,
  LoadingState,
  MemoryText,
  type Option,
  plural,
  Select,
  sourceName,
  Toolbar,
} from '../../ui/index.ts';
import { useSearch } from '../conversations/use-search.ts';
import { ChatPane } from './chat-pane.tsx';
import styles from './chats.module.css';
import { aboutChat } from './labels.ts';
import { useLiveChats } from './use-live-chats.ts';

/** No platform or person has this id. */
const ANY = '*';

interface Filters {
  platform?: string | undefined;
  person?: string | undefined;
}

function Filter(props: {
  label: string;
  any?: string;
  options: Option[];
  value: string | undefined;
  onChange(id: string | undefined): void;
}): ReactNode {
  const { label, any, options, value } = props;
  return (
    <Select
      hideLabel
      label={label}
      className={styles.filter}
      options={any ? [{ id: ANY, label: any }, ...options] : options}
      value={value ?? ANY}
      onChange={(id) => props.onChange(id === ANY ? undefined : id)}
    />
  );
}

function Summary({ chat }: { chat: ChatList['chats'][number] }): ReactElement {
  const { name, match } = chat;
  return (
    <>
      <ListSummary name={<MemoryText {...name} lines={1} />}>{aboutChat(chat)}</ListSummary>
      {match && (
        <MemoryText
          className={styles.match}
          text={match.text}
          findings={match.findings}
          matches={match.spans}
          lines={2}
        />
      )}
    </>
  );
}

/** Hermes's chats beside the chosen one. It starts on the open profile's, and on `first` if that is given. */
export function ChatBrowser(props: {
  openProfile: string | undefined;
  first: string | undefined;
  turn: number | undefined;
}): ReactElement {
  const [picked, setPicked] = useState<{ over: string | undefined; profile: string | undefined }>();
  const profile = picked && picked.over === props.openProfile ? picked.profile : props.openProfile;
  const [typed, setTyped] = useState('');
  const [filters, setFilters] = useState<Filters>({});
  const [limit, setLimit] = useState(CHATS_PER_PAGE);
  const { search } = useSearch(typed);
  const list = useApi('chats.list', { profile, words: search.query, ...filters, limit }, { job: search.job });
  useLiveChats(profile, 'chats.list', 'chats.show');

  // The list is ordered by activity, so a new turn elsewhere must not move the selection. A new query may.
  const query = JSON.stringify([profile, search.query, filters]);
  const [chosen, setChosen] = useState({ query, id: props.first });
  const { data, isPlaceholderData } = list;
  const chats = data?.chats ?? [];
  const isKept = chosen.query === query || chats.some(({ id }) => id === chosen.id);
  const selectedId = (isKept ? chosen.id : undefined) ?? chats[0]?.id;
  useEffect(() => {
    if (data && !isPlaceholderData && (chosen.query !== query || chosen.id !== selectedId))
      setChosen({ query, id: selectedId });
  });

  // A long history takes seconds to read, and what is typed meanwhile must reach the search box.
  const loading = !data && !list.error && <LoadingState label="Reading chats" />;
  const isNarrowed = Boolean(search.query || filters.platform || filters.person);
  const { profiles = [], platforms = [], people = [], total = 0, more = false } = data ?? {};
  const profileNames = [...new Set([...profiles, data?.profile ?? profile ?? []].flat())];
  const failure = list.error && list.error.code !== 'cancelled' && (
    <ErrorState title="The chats could not be read" error={list.error} onRetry={list.refetch} />
  );
  const nothing = isNarrowed ? (
    <EmptyState icon={SearchX} title="No chat matches">
      Titles, your messages and the agent’s answers were searched.
    </EmptyState>
  ) : (
    <EmptyState icon={MessagesSquare} title="No chats yet">
      Talk to Hermes and the chat appears here, with the memories behind each answer.
    </EmptyState>
  );
  const isEmpty = total === 0 && !typed && !isNarrowed && !picked && profileNames.length < 2;
  if (isEmpty && !loading) return failure || nothing;

  const counted = search.query
    ? `${plural(chats.length, 'chat')} found`
    : `${more ? `${formatCount(chats.length)} of ` : ''}${plural(total, 'chat')}`;
  const left = (
    <>
      <Toolbar>
        <div className={styles.search}>
          <ViewSearch label="Search chats" group="Chats" value={typed} onChange={setTyped} />
        </div>
        {profileNames.length > 1 && (
          <Filter
            label="Profile"
            options={profileNames.map((id) => ({ id, label: id }))}
            value={data?.profile ?? profile}
            onChange={(name) => {
              setPicked({ over: props.openProfile, profile: name });
              setFilters({});
            }}
          />
        )}
        {platforms.length > 1 && (
          <Filter
            label="Platform"
            any="Anywhere"
            options={platforms.map((id) => ({ id, label: sourceName(id) }))}
            value={filters.platform}
            onChange={(platform) => setFilters({ ...filters, platform })}
          />
        )}
        {people.length > 0 && (
          <Filter
            label="Person"
            any="Anyone"
            options={people.map(({ id, name }) => ({ id, label: name, description: id }))}
            value={filters.person}
            onChange={(person) => setFilters({ ...filters, person })}
          />
        )}
      </Toolbar>
      {!loading && (
        <>
          <List
            label="Chats"
            items={chats}
            idOf={({ id }) => id}
            selectedId={selectedId ?? null}
            onSelect={({ id }) => setChosen({ query, id })}
          >
            {(chat) => <Summary chat={chat} />}
          </List>
          <ListFooter role="status">
            {isPlaceholderData ? 'Searching…' : counted}{' '}
            {more && (
              <Button variant="link" onPress={() => setLimit(limit + 4 * CHATS_PER_PAGE)}>
                Show older
              </Button>
            )}
          </ListFooter>
        </>
      )}
    </>
  );
  const right = data && selectedId && (
    <ChatPane
      key={`${data.profile} ${selectedId} ${search.query}`}
      profile={data.profile}
      id={selectedId}
      turn={selectedId === props.first ? props.turn : undefined}
      words={search.query}
    />
  );
  return (
    <div className={styles.browser}>
      <ListDetail list={left} detail={loading || failure || right || nothing} />
    </div>
  );
}
