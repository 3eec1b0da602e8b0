import { createColumnHelper, rowSortingFeature, tableFeatures } from '@tanstack/react-table';
import type { ReactElement, ReactNode } from 'react';
import type { FactRow } from '../../../../shared/listing.ts';
import { useOpenStore, useSession } from '../../../app/index.ts';
import { Badge, categoryName, formatDay, MemoryText, QuarantineBadge, sourceOf } from '../../../ui/index.ts';
import { whyUndetermined } from '../../timeline/wording.ts';
import styles from './fact-table.module.css';

interface Cell {
  row: { original: FactRow };
}

function Content({ row: { original: fact } }: Cell): ReactElement {
  const { withholds } = useOpenStore();
  const inPast = useSession((session) => session.asOf !== null);
  return (
    <>
      <MemoryText text={fact.content} findings={fact.findings} matches={fact.matches} lines={1} />
      <QuarantineBadge findings={fact.findings} withholds={withholds} />
      {fact.status === 'ended' && <Badge>{inPast ? 'Since ended' : 'Ended'}</Badge>}
      {fact.status === 'changed' && <Badge>Since changed</Badge>}
      {fact.status === 'corrected' && <Badge>Since corrected</Badge>}
      {fact.status === 'merged' && <Badge>Since merged</Badge>}
    </>
  );
}

function Since({ row: { original: fact } }: Cell): ReactNode {
  const { today } = useOpenStore();
  if (fact.validFrom) return formatDay(fact.validFrom, today);
  return <span className={styles.unknown} role="img" aria-label="unknown" title="The start is unknown" />;
}

const Recorded = ({ row }: Cell): string => formatDay(row.original.recordedOn, useOpenStore().today);

function Trust({ row: { original: fact } }: Cell): ReactElement {
  return (
    <>
      <span
        className={styles.trust}
        data-low={fact.trust < 0.3 || undefined}
        style={{ backgroundSize: `${fact.trust * 100}%` }}
      />
      {fact.trust.toFixed(2)}
    </>
  );
}

const Why = ({ row }: Cell): string => whyUndetermined(row.original);

export const features = tableFeatures({ rowSortingFeature });
const column = createColumnHelper<typeof features, FactRow>();

// A sortable column's id is its name in the API's `sort.by`.
const id = column.accessor('factId', { id: 'id', header: '#', cell: ({ row }) => row.original.factId });
const content = column.accessor('content', { header: 'Fact', cell: Content, sortDescFirst: false });
const category = column.accessor('category', {
  header: 'Category',
  sortDescFirst: false,
  cell: ({ row }) => categoryName(row.original.category),
});
const since = column.accessor('validFrom', {
  id: 'since',
  header: 'Since',
  cell: Since,
  sortDescFirst: true,
});
const recorded = column.accessor('recordedOn', {
  id: 'recorded',
  header: 'Recorded',
  cell: Recorded,
  sortDescFirst: true,
});
const trust = column.accessor('trust', { header: 'Trust', cell: Trust, sortDescFirst: true });
const source = column.accessor('source', {
  header: 'Source',
  sortDescFirst: false,
  cell: ({ row }) => sourceOf(row.original.source),
});

export const COLUMNS = {
  listed: column.columns([id, content, category, since, recorded, trust, source]),
  withoutHistory: column.columns([id, content, category, recorded, trust]),
  undetermined: column.columns([id, content, column.display({ id: 'why', header: 'Why', cell: Why })]),
};
