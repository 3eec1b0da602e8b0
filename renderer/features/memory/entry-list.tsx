import { CalendarOff, ChevronRight, CircleHelp, Layers, Plus, SearchX } from 'lucide-react';
import { type ReactElement, type RefObject, useEffect, useMemo, useState } from 'react';
import type { EntryQuery } from '../../../shared/contract/memory.ts';
import { isFactRow } from '../../../shared/listing.ts';
import { runCommand, useCommands, useOpenStore, useSession } from '../../app/index.ts';
import { Badge, Button, EmptyState, formatCount, formatDay } from '../../ui/index.ts';
import { hasFilters, setFilters, useList } from './list-state.ts';
import styles from './memory-view.module.css';
import { EntryTable, type TableHandle } from './table/entry-table.tsx';
import { type Rows, useRows } from './table/use-rows.ts';

function useEntryQuery(): EntryQuery {
  const search = useList((list) => list.search);
  const filters = useList((list) => list.filters);
  const sort = useList((list) => list.sort);
  const asOf = useSession((session) => session.asOf);
  return useMemo(
    () => ({
      ...filters,
      sort,
      search: search.trim() ? search : undefined,
      ...(asOf && { asOf, ended: undefined }),
    }),
    [search, filters, sort, asOf],
  );
}

/** The entries that match, and under them those that may or may not have held on a past day. */
export function EntryList({ table }: { table: RefObject<TableHandle | null> }): ReactElement {
  const query = useEntryQuery();
  const listed = useRows(query, 'listed');
  const count = listed.page?.undeterminedTotal ?? 0;
  const [toggled, setToggled] = useState<boolean | null>(null);
  // A search must not hide a match behind a closed group.
  const expanded =
    query.asOf !== undefined &&
    count > 0 &&
    (toggled ?? (query.search !== undefined || listed.page?.total === 0));
  const undetermined = useRows(expanded ? query : null, 'undetermined');
  usePastRow(listed, undetermined);
  useTally(listed);
  useCommands([
    {
      id: 'facts.undetermined',
      title: expanded ? 'Hide the undetermined' : 'Show the undetermined',
      icon: CircleHelp,
      group: 'Time',
      keys: 'u',
      isDisabled: count === 0,
      run: () => setToggled(!expanded),
    },
  ]);
  return (
    <>
      <EntryTable ref={table} rows={listed} empty={<Nothing query={query} />} />
      {query.asOf && (
        <button
          type="button"
          className={styles.group}
          aria-expanded={expanded}
          disabled={count === 0}
          onClick={() => setToggled(!expanded)}
        >
          <ChevronRight aria-hidden />
          Undetermined on this day{' '}
          <Badge tone={count > 0 ? 'warning' : 'neutral'}>{formatCount(count)}</Badge>
          <span className={styles.hatch} />
        </button>
      )}
      {expanded && (
        <div className={styles.undetermined}>
          <EntryTable rows={undetermined} />
        </div>
      )}
    </>
  );
}

function useTally({ page, error }: Rows): void {
  const narrowed = page && (page.query.search || hasFilters(useList.getState().filters));
  const total = page && !error ? `${formatCount(page.total)}${narrowed ? ' found' : ''}` : '';
  const tally = page?.provisional ? `${total} so far, while the index is built` : total;
  useEffect(() => useList.setState({ tally }), [tally]);
}

/** Tells the open fact's panel which of its versions the past day shows. */
function usePastRow(listed: Rows, undetermined: Rows): void {
  const ref = useSession((session) => session.ref);
  const row = [listed, undetermined]
    .flatMap(({ page }) => page?.rows ?? [])
    .filter(isFactRow)
    .find((each) => each.ref === ref);
  const asOf = listed.page?.query.asOf;
  // A row that only scrolled out of the loaded window is kept.
  useEffect(() => () => useList.setState({ pastRow: null }), [asOf?.day, asOf?.clock, ref]);
  useEffect(() => {
    if (row && asOf) useList.setState({ pastRow: row });
  }, [row, asOf]);
}

function Nothing({ query }: { query: EntryQuery }): ReactElement {
  const { counts, readOnly, exists, history } = useOpenStore();
  const filters = useList((list) => list.filters);
  const showEnded = counts.ended > 0 && !query.asOf && !query.ended && (
    <Button onPress={() => setFilters({ ended: 'show' })}>Include ended facts</Button>
  );
  if (query.search || hasFilters(filters)) {
    const clear = (
      <Button onPress={() => useList.setState({ search: '', filters: {} })}>Clear search and filters</Button>
    );
    return (
      <EmptyState
        icon={SearchX}
        title="Nothing matches"
        actions={
          <>
            {clear}
            {showEnded}
          </>
        }
      >
        {query.asOf
          ? `Only ${formatDay(query.asOf.day)} was searched.`
          : `Try fewer words${history ? ', or look at an earlier day' : ''}.`}
      </EmptyState>
    );
  }
  if (query.asOf) {
    const title = query.asOf.clock === 'held' ? 'No fact is known to have held' : 'Nothing was on record';
    return <EmptyState icon={CalendarOff} title={`${title} on ${formatDay(query.asOf.day)}`} />;
  }
  const add = !readOnly && (
    <Button variant="primary" icon={Plus} onPress={() => runCommand(exists ? 'facts.add' : 'memory.addNote')}>
      {exists ? 'Add a fact' : 'Add a note'}
    </Button>
  );
  return (
    <EmptyState
      icon={Layers}
      title="Nothing is remembered yet"
      actions={
        <>
          {add}
          {showEnded}
        </>
      }
    >
      Facts, notes and skills appear here the moment your agent stores them.
    </EmptyState>
  );
}
