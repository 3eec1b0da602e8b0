import clsx from 'clsx';
import { EyeOff, Plus, ReplaceAll, Rows2, Rows4 } from 'lucide-react';
import { type ReactElement, type RefObject, useEffect, useRef, useState } from 'react';
import { factIdOf } from '../../../shared/entries.ts';
import { indexJob } from '../../../shared/jobs.ts';
import {
  runCommand,
  useCommands,
  useOpenStore,
  useProgress,
  useSession,
  type ViewParams,
  ViewSearch,
} from '../../app/index.ts';
import { Banner, Button, IconButton, Page, Toolbar } from '../../ui/index.ts';
import { DocumentPanel } from '../timeline/document-panel.tsx';
import { FactPanel } from '../timeline/fact-panel.tsx';
import { BulkBar } from './bulk-bar.tsx';
import { EntryList } from './entry-list.tsx';
import { FilterBar } from './filter-bar.tsx';
import { useList, useSelectionHasKeys, useTwoLines } from './list-state.ts';
import styles from './memory-view.module.css';
import type { TableHandle } from './table/entry-table.tsx';
import { PastNotice } from './time/past-notice.tsx';
import { TimeBar } from './time/time-bar.tsx';

export function MemoryView({ params }: { params: ViewParams }): ReactElement {
  const { history, rebuilt, readOnly, counts, exists } = useOpenStore();
  const inPast = useSession((session) => session.asOf !== null);
  const table = useRef<TableHandle>(null);
  const focusTable = (): void => table.current?.focus();
  useEffect(() => {
    if (typeof params.search === 'string') useList.setState({ search: params.search });
  }, [params]);

  const actions = (
    <>
      {inPast && <PastNotice />}
      <IconButton
        icon={ReplaceAll}
        label="Correct everywhere"
        className={styles.edit}
        isDisabled={readOnly !== null}
        onPress={() => runCommand('replace')}
      />
      <Button
        icon={Plus}
        keys="n"
        isDisabled={readOnly !== null}
        className={styles.edit}
        onPress={() => runCommand(exists ? 'facts.add' : 'memory.addNote')}
      >
        {exists ? 'Add fact' : 'Add note'}
      </Button>
    </>
  );
  return (
    <div className={styles.view}>
      <Page
        title="Memory"
        subtitle={<Tally />}
        className={clsx(styles.list, inPast && styles.past)}
        actions={actions}
      >
        <Toolbar>
          <SearchBox table={table} />
          <FilterBar />
          <LinesToggle />
        </Toolbar>
        <Unseen />
        <div className={styles.rows}>
          <EntryList table={table} />
          <BulkBar />
        </div>
        {(rebuilt || (history && (inPast || counts.facts + counts.ended > 0))) && (
          <TimeBar onLeave={focusTable} />
        )}
      </Page>
      <OpenEntry onClose={focusTable} />
    </div>
  );
}

function Tally(): ReactElement {
  const tally = useList((list) => list.tally);
  const progress = useProgress(indexJob(useOpenStore().path));
  const share =
    tally.endsWith('built') && progress?.total && ` (${Math.floor((100 * progress.done) / progress.total)}%)`;
  return (
    <>
      <span role="status">{tally}</span>
      {share}
    </>
  );
}

function LinesToggle(): ReactElement {
  const twoLines = useTwoLines();
  const title = twoLines ? 'Show one line a row' : 'Show two lines a row';
  const run = (): void => useList.setState({ twoLines: !twoLines });
  const icon = twoLines ? Rows4 : Rows2;
  useCommands([{ id: 'memory.lines', title, group: 'Memory', icon, keys: 'z', run }]);
  return <IconButton icon={icon} label={title} keys="z" onPress={run} />;
}

/** What the agent remembers that this list cannot show. */
function Unseen(): ReactElement {
  const { unseenProvider, unreadable } = useOpenStore();
  return (
    <div className={styles.unseen}>
      {unseenProvider && (
        <Banner icon={EyeOff} title={`This agent also remembers through ${unseenProvider}.`}>
          Palimpsest cannot see into that provider, so what it holds is not listed here.
        </Banner>
      )}
      {unreadable.length > 0 && (
        <Banner tone="warning" title="Some of the memory is not listed.">
          {unreadable.slice(0, 3).join(' ')}
        </Banner>
      )}
    </div>
  );
}

function SearchBox({ table }: { table: RefObject<TableHandle | null> }): ReactElement {
  const search = useList((list) => list.search);
  // Only on arrival at a store: coming back from another view, single keys should go on working.
  const [arriving] = useState(() => !useList.getState().visited && useSession.getState().ref === null);
  useEffect(() => useList.setState({ visited: true }), []);
  return (
    <ViewSearch
      label="Search memory"
      group="Memory"
      className={styles.search}
      autoFocus={arriving}
      value={search}
      onChange={(typed) => useList.setState({ search: typed })}
      onEnter={() => table.current?.openFirst()}
      onKeyDown={(event) => event.key === 'Escape' && search === '' && table.current?.focus()}
    />
  );
}

function OpenEntry({ onClose }: { onClose(): void }): ReactElement | null {
  const ref = useSession((session) => session.ref);
  const selecting = useSelectionHasKeys();
  const pastRow = useList((list) => list.pastRow);
  if (ref === null) return null;
  function close(): void {
    useSession.setState({ ref: null });
    onClose();
  }
  const factId = factIdOf(ref);
  if (factId === undefined) return <DocumentPanel entry={ref} yieldKeys={selecting} onClose={close} />;
  return <FactPanel factId={factId} pastRow={pastRow} yieldKeys={selecting} onClose={close} />;
}
