import { CalendarOff, ChevronRight, CircleHelp, Layers, Plus, SearchX } from 'lucide-react';
import {
  type ReactElement,
  type RefObject,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import type { EntryQuery } from '../../../shared/contract/memory.ts';
import { isFactRow } from '../../../shared/listing.ts';
import { runCommand, useCommands, useOpenStore, useSession } from '../../app/index.ts';
import { Badge, Button, EmptyState, formatCount, formatDay, useSettled } from '../../ui/index.ts';
import { MeaningHeading, MeaningStatus } from '../models/meaning-heading.tsx';
import { useModels, whileEmbedding } from '../models/use-models.ts';
import { hasFilters, markInSight, setFilters, useList } from './list-state.ts';
import styles from './memory-view.module.css';
import { EntryTable, type TableHandle } from './table/entry-table.tsx';
import { type Rows, useRows } from './table/use-rows.ts';
import { drawDay } from './time/drawn-day.ts';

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

/** Typing must never wait for the models, so they are asked at a pause in it. */
const PAUSE_MS = 150;

/** Null unless today's memory is searched with models on. */
function useRowsByMeaning(query: EntryQuery): Rows | null {
  const wanted = useModels().data?.working === true && !query.asOf && query.search !== undefined;
  const search = useSettled(wanted ? (query.search ?? '') : '', PAUSE_MS);
  const filters = useList((list) => list.filters);
  const settled = useMemo(
    () => (wanted && search ? { ...filters, search } : null),
    [wanted, filters, search],
  );
  const rows = useRows(settled, 'meaning');
  // What was close to an earlier search is not close to this one.
  const isCurrent = rows.page?.query.search === query.search;
  return wanted ? { ...rows, page: isCurrent ? rows.page : undefined } : null;
}

const isLooking = ({ page, error }: Rows): boolean => !error && (!page || whileEmbedding(page) !== false);

/** The entries that match, and under them those close in meaning, or those that may or may not have held on a past day. */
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
  useInSight(listed);
  useLayoutEffect(() => listed.page && drawDay(), [listed.page]);

  const meaning = useRowsByMeaning(query);
  const close = meaning?.error ? 0 : (meaning?.page?.count ?? 0);
  useTally(listed, close);

  const [above, below] = [useRef<TableHandle>(null), useRef<TableHandle>(null)];
  const [wentBelow, setWentBelow] = useState(false);
  const hasBelow = expanded || close > 0;
  const onlyBelow = hasBelow && listed.page?.total === 0;
  const isBelow = onlyBelow || (hasBelow && wentBelow);
  useImperativeHandle(table, () => ({
    focus: () => (isBelow ? below : above).current?.focus(),
    openFirst: () => (onlyBelow ? below : above).current?.openFirst(),
    openLast: () => (hasBelow ? below : above).current?.openLast(),
  }));
  function goBelow(step: number): boolean {
    if (step > 0) below.current?.openFirst();
    return step > 0 && hasBelow;
  }
  function goAbove(step: number): boolean {
    if (step < 0 && !onlyBelow) above.current?.openLast();
    return step < 0;
  }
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
      <EntryTable
        ref={above}
        rows={listed}
        isMain={!isBelow}
        onFocus={() => setWentBelow(false)}
        onLeave={goBelow}
        empty={
          meaning && (close > 0 || isLooking(meaning)) ? (
            <p className={styles.noWords}>Nothing matches by its words.</p>
          ) : (
            <Nothing query={query} undetermined={count} />
          )
        }
      />
      {meaning && (close > 0 || meaning.error || isLooking(meaning)) && (
        <div className={styles.meaning}>
          <div className={styles.group}>
            <MeaningHeading count={close} />
            <MeaningStatus found={meaning.page} error={meaning.error} />
          </div>
          {close > 0 && (
            <EntryTable
              ref={below}
              rows={meaning}
              isMain={isBelow}
              onFocus={() => setWentBelow(true)}
              onLeave={goAbove}
            />
          )}
        </div>
      )}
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
          <EntryTable
            ref={below}
            rows={undetermined}
            isMain={isBelow}
            onFocus={() => setWentBelow(true)}
            onLeave={goAbove}
          />
        </div>
      )}
    </>
  );
}

function useTally({ page, error }: Rows, close: number): void {
  const narrowed = page && (page.query.search || hasFilters(useList.getState().filters));
  const unsure = page?.undeterminedTotal ? `, ${formatCount(page.undeterminedTotal)} undetermined` : '';
  const others = close > 0 ? `, ${close} close in meaning` : '';
  const total =
    page && !error ? `${formatCount(page.total)}${narrowed ? ` found${unsure}${others}` : ''}` : '';
  const tally = page?.provisional ? `${total} so far, while the index is built` : total;
  useEffect(() => useList.setState({ tally }), [tally]);
}

function useInSight({ page }: Rows): void {
  const listing = JSON.stringify({ ...page?.query, sort: undefined });
  useEffect(() => {
    if (listing && useList.getState().inSight.size > 0) useList.setState({ inSight: new Set() });
  }, [listing]);
  useEffect(() => markInSight(page?.rows ?? []), [page]);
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

function Nothing({ query, undetermined }: { query: EntryQuery; undetermined: number }): ReactElement {
  const { counts, readOnly, exists, history } = useOpenStore();
  const filters = useList((list) => list.filters);
  const showEnded = counts.ended > 0 && !query.asOf && !query.ended && (
    <Button onPress={() => setFilters({ ended: 'show' })}>Include ended facts</Button>
  );
  const narrowed = query.search || hasFilters(filters);
  if (narrowed && query.asOf && undetermined > 0) {
    return (
      <EmptyState icon={CircleHelp} title={`No match is certain on ${formatDay(query.asOf.day)}`}>
        What matches may or may not have held then. It is listed below.
      </EmptyState>
    );
  }
  if (narrowed) {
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
