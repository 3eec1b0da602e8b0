import clsx from 'clsx';
import { Plus } from 'lucide-react';
import { type ReactElement, type RefObject, useEffect, useRef, useState } from 'react';
import { runCommand, useOpenStore, useSession, type ViewParams, ViewSearch } from '../../app/index.ts';
import { Button, Page, Toolbar } from '../../ui/index.ts';
import { FactPanel } from '../timeline/fact-panel.tsx';
import { BulkBar } from './bulk-bar.tsx';
import { FactList } from './fact-list.tsx';
import styles from './facts-view.module.css';
import { FilterBar } from './filter-bar.tsx';
import { useList } from './list-state.ts';
import type { TableHandle } from './table/fact-table.tsx';
import { PastNotice } from './time/past-notice.tsx';
import { TimeBar } from './time/time-bar.tsx';

export function FactsView({ params }: { params: ViewParams }): ReactElement {
  const { history, readOnly, counts } = useOpenStore();
  const inPast = useSession((session) => session.asOf !== null);
  const table = useRef<TableHandle>(null);
  const focusTable = (): void => table.current?.focus();
  useEffect(() => {
    if (typeof params.search === 'string') useList.setState({ search: params.search });
  }, [params]);

  const actions = (
    <>
      {inPast && <PastNotice />}
      <Button
        icon={Plus}
        keys="n"
        isDisabled={readOnly !== null}
        className={styles.add}
        onPress={() => runCommand('facts.add')}
      >
        Add fact
      </Button>
    </>
  );
  return (
    <div className={styles.view}>
      <Page
        title="Facts"
        subtitle={<Tally />}
        className={clsx(styles.list, inPast && styles.past)}
        actions={actions}
      >
        <Toolbar>
          <SearchBox table={table} />
          <FilterBar />
        </Toolbar>
        <div className={styles.rows}>
          <FactList table={table} />
          <BulkBar />
        </div>
        {history && (inPast || counts.facts + counts.ended > 0) && <TimeBar onLeave={focusTable} />}
      </Page>
      <OpenFact onClose={focusTable} />
    </div>
  );
}

const Tally = (): ReactElement => <span role="status">{useList((list) => list.tally)}</span>;

function SearchBox({ table }: { table: RefObject<TableHandle | null> }): ReactElement {
  const search = useList((list) => list.search);
  // Only on arrival at a store: coming back from another view, single keys should go on working.
  const [arriving] = useState(() => !useList.getState().visited && useSession.getState().factId === null);
  useEffect(() => useList.setState({ visited: true }), []);
  return (
    <ViewSearch
      label="Search facts"
      group="Facts"
      className={styles.search}
      autoFocus={arriving}
      value={search}
      onChange={(typed) => useList.setState({ search: typed })}
      onEnter={() => table.current?.openFirst()}
      onKeyDown={(event) => event.key === 'Escape' && search === '' && table.current?.focus()}
    />
  );
}

function OpenFact({ onClose }: { onClose(): void }): ReactElement | null {
  const factId = useSession((session) => session.factId);
  const selecting = useList((list) => list.selection.size > 0);
  const pastRow = useList((list) => list.pastRow);
  if (factId === null) return null;
  function close(): void {
    useSession.setState({ factId: null });
    onClose();
  }
  return <FactPanel factId={factId} pastRow={pastRow} yieldKeys={selecting} onClose={close} />;
}
