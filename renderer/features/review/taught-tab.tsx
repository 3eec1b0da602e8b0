import { Users } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Screened } from '../../../shared/chats.ts';
import type { AuthorKind, AuthorSummary } from '../../../shared/contract/review.ts';
import { useApi, useCommands, useCursor, useMemory, useOpenStore, ViewSearch } from '../../app/index.ts';
import {
  EmptyState,
  formatDay,
  List,
  ListDetail,
  ListSummary,
  Loaded,
  MemoryText,
  plural,
  Segmented,
  sourceName,
  Toolbar,
} from '../../ui/index.ts';
import { Contributions } from './contributions.tsx';
import styles from './review.module.css';

const OPTIONS = [
  { id: 'session', label: 'Sessions' },
  { id: 'chat', label: 'Chats' },
  { id: 'author', label: 'Authors' },
] as const;

const idOf = ({ kind, platform, id }: AuthorSummary): string => `${kind} ${platform} ${id}`;

function nameOf({ kind, id, platform, userName }: AuthorSummary): string {
  const place = platform ? sourceName(platform) : 'Unknown platform';
  if (kind === 'author') return `${userName ?? id} on ${place}`;
  return `${place} ${kind}${userName ? ` with ${userName}` : ''}`;
}

const whatOf = (teacher: AuthorSummary): string =>
  (['fact', 'note', 'skill'] as const)
    .filter((kind) => teacher[`${kind}s`] > 0)
    .map((kind) => plural(teacher[`${kind}s`], kind))
    .join(', ');

/** Sessions at a terminal differ in little else. Only the latest chats' titles are read. */
type TitleOf = (teacher: AuthorSummary) => Screened | undefined;

export function TaughtTab(): ReactElement {
  const memory = useMemory();
  const [kind, setKind] = useState<AuthorKind>('session');
  const [search, setSearch] = useState('');
  const query = useApi('review.teachers', { ...memory, kind });
  const chats = useApi('chats.list', memory.profile ? { profile: memory.profile } : null).data?.chats;
  const titleOf: TitleOf = (teacher) =>
    teacher.kind === 'session' ? chats?.find(({ id }) => id === teacher.id)?.name : undefined;
  const next = OPTIONS[OPTIONS.findIndex(({ id }) => id === kind) + 1]?.id ?? 'session';
  useCommands([
    {
      id: 'review.teachers',
      title: 'List sessions, chats or authors',
      group: 'Review',
      keys: 'f',
      run: () => setKind(next),
    },
  ]);
  const isSought = (teacher: AuthorSummary): boolean =>
    `${titleOf(teacher)?.text ?? ''} ${nameOf(teacher)} ${teacher.id}`
      .toLowerCase()
      .includes(search.trim().toLowerCase());
  return (
    <>
      <Toolbar>
        <Segmented label="Who taught it" options={OPTIONS} value={kind} onChange={setKind} />
        <ViewSearch
          group="Review"
          className={styles.search}
          label="Find by name or id"
          value={search}
          onChange={setSearch}
        />
      </Toolbar>
      <Loaded query={query}>
        {(teachers) =>
          teachers.some(isSought) ? (
            <Authors teachers={teachers.filter(isSought)} titleOf={titleOf} />
          ) : (
            <EmptyState
              icon={Users}
              title={teachers.length > 0 ? `No such ${kind}` : `No memory names its ${kind}`}
            >
              {teachers.length === 0 &&
                'Who taught what is read from the agent’s chats, and from the holographic plugin’s record of each fact.'}
            </EmptyState>
          )
        }
      </Loaded>
    </>
  );
}

function Authors({ teachers, titleOf }: { teachers: AuthorSummary[]; titleOf: TitleOf }): ReactElement {
  const { today } = useOpenStore();
  const [active, select] = useCursor('Review', teachers, idOf);
  const when = ({ firstDay, lastDay }: AuthorSummary): string =>
    [...new Set([firstDay, lastDay])].map((day) => formatDay(day, today)).join(' to ');
  const list = (
    <List
      label="Sessions, chats and authors"
      items={teachers}
      idOf={idOf}
      selectedId={active ? idOf(active) : null}
      onSelect={select}
    >
      {(teacher) => {
        const title = titleOf(teacher);
        return (
          <ListSummary name={<MemoryText {...(title ?? { text: nameOf(teacher) })} lines={1} />}>
            {title && `${nameOf(teacher)} · `}
            {whatOf(teacher)} · {when(teacher)}
          </ListSummary>
        );
      }}
    </List>
  );
  return (
    <ListDetail
      list={list}
      detail={active && <Contributions key={idOf(active)} teacher={active} name={nameOf(active)} />}
    />
  );
}
