import { CalendarX, Gauge, Layers, ListFilter, MessageSquare, Shapes, X } from 'lucide-react';
import { type ReactElement, useRef } from 'react';
import { ENTRY_KINDS } from '../../../shared/entries.ts';
import type { Facets } from '../../../shared/listing.ts';
import { useApi, useCommands, useMemory, useOpenStore, useSession } from '../../app/index.ts';
import { categoryName, IconButton, KIND_LABELS, type Option, sourceName } from '../../ui/index.ts';
import { FilterMenu } from './filter-menu.tsx';
import { type Filters, hasFilters, setFilters, useList } from './list-state.ts';
import styles from './memory-view.module.css';

const TRUST: Record<string, { label: string; description?: string; filters: Filters }> = {
  any: { label: 'Any trust', filters: {} },
  high: { label: '0.70 and above', filters: { minTrust: 0.695 } },
  usual: { label: '0.30 and above', filters: { minTrust: 0.3 } },
  low: {
    label: 'Below 0.30',
    description: 'Too low to be recalled, by default',
    filters: { maxTrust: 0.3 - 1e-9 },
  },
};

const ENDED = [
  { id: 'hide', label: 'Current only' },
  { id: 'show', label: 'Current and ended' },
  { id: 'only', label: 'Ended only' },
] as const;

const clear = (): void => useList.setState({ filters: {} });

export function FilterBar(): ReactElement {
  const { history, exists, counts } = useOpenStore();
  const { data: facets } = useApi('memory.facets', useMemory());
  const filters = useList((list) => list.filters);
  const inPast = useSession((session) => session.asOf !== null);
  const group = useRef<HTMLDivElement>(null);
  useCommands([
    {
      id: 'facts.filter',
      title: 'Filter',
      group: 'Memory',
      icon: ListFilter,
      keys: 'f',
      run: () => group.current?.querySelector('button')?.focus(),
    },
    {
      id: 'facts.unfilter',
      title: 'Clear filters',
      group: 'Memory',
      icon: X,
      keys: 'shift+f',
      isDisabled: !hasFilters(filters),
      run: clear,
    },
    {
      id: 'facts.ended',
      title: filters.ended ? 'Hide ended facts' : 'Include ended facts',
      group: 'Memory',
      icon: CalendarX,
      keys: 'i',
      isDisabled: !history || inPast,
      run: () => setFilters({ ended: filters.ended ? undefined : 'show' }),
    },
  ]);

  const trust = Object.keys(TRUST).find(
    (id) =>
      TRUST[id]?.filters.minTrust === filters.minTrust && TRUST[id]?.filters.maxTrust === filters.maxTrust,
  );
  return (
    <div ref={group} className={styles.filters}>
      {(counts.notes + counts.skills + counts.rows > 0 || filters.kinds) && (
        <FilterMenu
          title="Kind"
          icon={Layers}
          multiple
          options={(facets?.kinds ?? []).map(({ name, count }) => ({
            id: name,
            label: KIND_LABELS[name].many,
            count,
          }))}
          chosen={filters.kinds}
          onChange={(kinds) =>
            setFilters({ kinds: kinds && ENTRY_KINDS.filter((kind) => kinds.includes(kind)) })
          }
        />
      )}
      {exists && (
        <>
          <FilterMenu
            title="Category"
            icon={Shapes}
            multiple
            options={facetOptions(facets?.categories, filters.categories, categoryName)}
            chosen={filters.categories}
            onChange={(categories) => setFilters({ categories })}
          />
          <FilterMenu
            title="Trust"
            icon={Gauge}
            options={Object.entries(TRUST).map(([id, option]) => ({ id, ...option }))}
            chosen={trust && trust !== 'any' ? [trust] : undefined}
            onChange={([id = ''] = []) =>
              setFilters({ minTrust: undefined, maxTrust: undefined, ...TRUST[id]?.filters })
            }
          />
        </>
      )}
      {history && (
        <FilterMenu
          title="Source"
          icon={MessageSquare}
          multiple
          options={facetOptions(facets?.sources, filters.sources, sourceName)}
          chosen={filters.sources}
          onChange={(sources) => setFilters({ sources })}
        />
      )}
      {history && (
        <FilterMenu
          title="Ended"
          icon={CalendarX}
          isDisabled={inPast}
          options={ENDED}
          chosen={filters.ended && !inPast ? [filters.ended] : undefined}
          onChange={([id] = []) => setFilters({ ended: id === 'show' || id === 'only' ? id : undefined })}
        />
      )}
      {hasFilters(filters) && <IconButton icon={X} label="Clear filters" keys="shift+f" onPress={clear} />}
    </div>
  );
}

/** A chosen value stays listed after its last fact has gone, so that it can be unticked. */
function facetOptions(
  facets: Facets['sources'] = [],
  chosen: string[] = [],
  nameOf: (id: string) => string,
): Option[] {
  const counts = new Map(facets.map(({ name, count }) => [name, count]));
  const ids = new Set([...counts.keys(), ...chosen]);
  return [...ids].map((id) => ({ id, label: nameOf(id) || 'None', count: counts.get(id) ?? 0 }));
}
