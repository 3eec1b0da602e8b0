import { createColumnHelper, rowSortingFeature, tableFeatures } from '@tanstack/react-table';
import { Copy } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { EntryRow, FactRow } from '../../../../shared/listing.ts';
import { excerptOf } from '../../../../shared/listing.ts';
import { useOpenStore, useSession } from '../../../app/index.ts';
import {
  Badge,
  categoryName,
  formatDay,
  KIND_LABELS,
  MemoryText,
  placeOf,
  QuarantineBadge,
  sourceOf,
} from '../../../ui/index.ts';
import { whyUndetermined } from '../../timeline/wording.ts';
import { useTwoLines } from '../list-state.ts';
import styles from './entry-table.module.css';
import type { Group } from './use-rows.ts';

interface Cell {
  row: { original: EntryRow };
}

/** A cell that only a fact fills. */
const ofFact =
  (show: (fact: FactRow) => ReactNode) =>
  ({ row: { original } }: Cell): ReactNode =>
    original.kind === 'fact' && show(original);

function Content({ row: { original: fact } }: Cell): ReactElement {
  const { withholds } = useOpenStore();
  const inPast = useSession((session) => session.asOf !== null);
  return (
    <>
      <MemoryText {...excerptOf(fact)} lines={useTwoLines() ? 2 : 1} />
      <QuarantineBadge findings={fact.findings} withholds={fact.kind !== 'fact' || withholds} />
      {fact.mirror && (
        <Badge icon={Copy} title="One memory, kept as a note and as a fact">
          Kept twice
        </Badge>
      )}
      {fact.status === 'ended' && <Badge>{inPast ? 'Since ended' : 'Ended'}</Badge>}
      {fact.status === 'changed' && <Badge>Since changed</Badge>}
      {fact.status === 'corrected' && <Badge>Since corrected</Badge>}
      {fact.status === 'merged' && <Badge>Since merged</Badge>}
    </>
  );
}

function Kind({ row: { original: entry } }: Cell): ReactElement {
  const { one, icon: Icon } = KIND_LABELS[entry.kind];
  return (
    <span className={styles.kind} title={entry.kind === 'fact' ? undefined : placeOf(entry)}>
      <Icon aria-label={one} />
      <bdi>{entry.kind === 'fact' ? one : entry.place}</bdi>
    </span>
  );
}

function Since({ row: { original: fact } }: Cell): ReactNode {
  const { today } = useOpenStore();
  if (fact.kind !== 'fact') return null;
  if (fact.validFrom) return formatDay(fact.validFrom, today);
  return <span className={styles.unknown} role="img" aria-label="unknown" title="The start is unknown" />;
}

const Recorded = ({ row }: Cell): string => formatDay(row.original.recordedOn, useOpenStore().today);

function Trust({ row: { original: fact } }: Cell): ReactNode {
  if (fact.kind !== 'fact') return null;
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
const column = createColumnHelper<typeof features, EntryRow>();

// A sortable column's id is its name in the API's `sort.by`.
const id = column.accessor('ref', {
  id: 'id',
  header: '#',
  cell: ofFact(({ factId }) => factId),
  sortDescFirst: true,
});
const kind = column.accessor('kind', { header: 'Kind', cell: Kind, sortDescFirst: false });
const content = column.accessor('content', { header: 'Text', cell: Content, sortDescFirst: false });
const category = column.accessor('category', {
  header: 'Category',
  sortDescFirst: false,
  cell: ofFact(({ category }) => categoryName(category)),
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
  cell: ofFact(({ source }) => sourceOf(source)),
});

const why = column.display({ id: 'why', header: 'Why', cell: Why });

/** A column that no row has is left out. */
export function columnsFor(
  group: Group,
  has: { facts: boolean; documents: boolean; history: boolean },
): ReturnType<typeof column.columns> {
  const { facts, documents } = has;
  const history = facts && has.history;
  const rest =
    group === 'undetermined'
      ? [why]
      : [facts && category, history && since, recorded, facts && trust, history && source];
  return column.columns([facts && id, content, documents && kind, ...rest].filter((one) => one !== false));
}
