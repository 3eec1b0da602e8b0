import { AtSign, SearchX } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import type { EntityList, EntityRow } from '../../../shared/contract/entities.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { useApi, useMemory, useMoveKeys, type ViewParams, ViewSearch } from '../../app/index.ts';
import {
  EmptyState,
  formatCount,
  List,
  ListDetail,
  ListFooter,
  ListSummary,
  Loaded,
  MemoryText,
  Page,
  plural,
  Toolbar,
} from '../../ui/index.ts';
import { EntityPage } from './entity-page.tsx';

export function EntitiesView({ params }: { params: ViewParams }): ReactElement {
  const memory = useMemory();
  const [search, setSearch] = useState('');
  const query = useApi('entities.list', { ...memory, search });
  const total = query.data?.total ?? 0;
  const linked = typeof params.entityId === 'number' ? params.entityId : null;
  return (
    <Page title="Names" subtitle={total > 0 && formatCount(total)}>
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
  const isCut = matches > entities.length;
  const isListed = entities.some(({ entityId }) => entityId === chosen);
  const selected = (isListed || (isCut && !search) ? chosen : null) ?? entities[0]?.entityId ?? null;
  // The list is ordered by its counts, so the agent's writes must not be able to move the selection.
  useEffect(() => setChosen(selected), [selected]);
  const index = entities.findIndex(({ entityId }) => entityId === selected);
  useMoveKeys('Names', entities, index, ({ entityId }) => setChosen(entityId));

  const left = (
    <>
      <Toolbar>
        <ViewSearch
          label="Find a name"
          group="Names"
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
        >
          {(entity) => <Summary entity={entity} />}
        </List>
      )}
      {isCut && (
        <ListFooter>
          The first {formatCount(entities.length)} of {formatCount(matches)}. Search for the rest.
        </ListFooter>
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
    <ListSummary name={<MemoryText text={entity.name} lines={1} />} aside={plural(entity.facts, 'fact')}>
      {aliases.length > 0 && <MemoryText text={aliases.join(' · ')} lines={1} />}
    </ListSummary>
  );
}
