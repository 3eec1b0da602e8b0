import { AtSign, Search, SearchX } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import type { EntityList, EntityRow } from '../../../shared/contract/entities.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { useApi, useCommands, useOpenStore, type ViewParams } from '../../app/index.ts';
import {
  EmptyState,
  formatCount,
  List,
  ListDetail,
  Loaded,
  MemoryText,
  Page,
  plural,
  SearchField,
  Toolbar,
} from '../../ui/index.ts';
import styles from './entities.module.css';
import { EntityPage } from './entity-page.tsx';

export function EntitiesView({ params }: { params: ViewParams }): ReactElement {
  const { path: store } = useOpenStore();
  const [search, setSearch] = useState('');
  const query = useApi('entities.list', { store, search });
  const total = query.data?.total ?? 0;
  const linked = typeof params.entityId === 'number' ? params.entityId : null;
  return (
    <Page title="Names" subtitle={total > 0 && plural(total, 'name')}>
      <Loaded query={query}>
        {(list) =>
          total > 0 ? (
            <Browser key={linked} list={list} linked={linked} search={search} onSearch={setSearch} />
          ) : (
            <EmptyState icon={AtSign} title="No names yet">
              People, projects and things that facts mention gather here, each with all that is known about
              it.
            </EmptyState>
          )
        }
      </Loaded>
    </Page>
  );
}

interface BrowserProps {
  list: EntityList;
  /** The entity that another view sent us to. It may be past the end of the list. */
  linked: number | null;
  search: string;
  onSearch(search: string): void;
}

function Browser({ list: { entities, matches }, linked, search, onSearch }: BrowserProps): ReactElement {
  const [chosen, setChosen] = useState(linked);
  const input = useRef<HTMLInputElement>(null);
  useCommands([
    {
      id: 'entities.search',
      title: 'Find a name',
      group: 'Names',
      icon: Search,
      keys: '/',
      run: () => input.current?.focus(),
    },
  ]);

  const isCut = matches > entities.length;
  const isListed = entities.some(({ entityId }) => entityId === chosen);
  const selected = (isListed || (isCut && !search) ? chosen : null) ?? entities[0]?.entityId ?? null;
  // The list is ordered by its counts, so the agent's writes must not be able to move the selection.
  useEffect(() => setChosen(selected), [selected]);

  const left = (
    <>
      <Toolbar>
        <SearchField
          label="Find a name"
          keys="/"
          inputRef={input}
          className={styles.grow}
          maxLength={LIMITS.name}
          value={search}
          onChange={onSearch}
        />
      </Toolbar>
      {entities.length > 0 && (
        <List
          label="Names"
          items={entities}
          idOf={({ entityId }) => entityId}
          selectedId={selected}
          onSelect={({ entityId }) => setChosen(entityId)}
          autoFocus={!search && document.activeElement !== input.current}
        >
          {(entity) => <Summary entity={entity} />}
        </List>
      )}
      {isCut && (
        <p className={styles.cut}>
          The first {formatCount(entities.length)} of {formatCount(matches)}. Search for the rest.
        </p>
      )}
    </>
  );
  const right =
    selected === null ? (
      <EmptyState icon={SearchX} title="Nothing matches">
        No name or alias holds those letters.
      </EmptyState>
    ) : (
      <EntityPage key={selected} entityId={selected} onDeleted={() => setChosen(null)} />
    );
  return <ListDetail list={left} detail={right} />;
}

function Summary({ entity }: { entity: EntityRow }): ReactElement {
  const aliases = [...entity.aliases, ...entity.textAliases];
  return (
    <>
      <span className={styles.line}>
        <MemoryText text={entity.name} lines={1} className={styles.name} />
        <span className={styles.count}>{plural(entity.facts, 'fact')}</span>
      </span>
      {aliases.length > 0 && <MemoryText text={aliases.join(' · ')} lines={1} className={styles.about} />}
    </>
  );
}
