// Cells are plain functions with no hooks. A step of the slider redraws every one, and a component
// apiece leaves so much garbage that collecting it holds up later steps.

import { Copy } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { EntryQuery } from '../../../../shared/contract/memory.ts';
import type { Day } from '../../../../shared/days.ts';
import type { Withholding } from '../../../../shared/findings.ts';
import type { EntryRow, FactRow } from '../../../../shared/listing.ts';
import { excerptOf } from '../../../../shared/listing.ts';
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
import styles from './entry-table.module.css';
import type { Group } from './use-rows.ts';

/** What is the same for every cell of a table. */
export interface Setting {
  today: Day;
  withholds: Withholding;
  inPast: boolean;
  lines: number;
}

export interface Column {
  id: string;
  title: string;
  /** What a first click on its title does. */
  sort?: NonNullable<EntryQuery['sort']>;
  cell(row: EntryRow, setting: Setting): ReactNode;
}

/** A cell that only a fact fills. */
const ofFact =
  (show: (fact: FactRow, setting: Setting) => ReactNode): Column['cell'] =>
  (row, setting) =>
    row.kind === 'fact' && show(row, setting);

const PAST_STATUS: Partial<Record<EntryRow['status'], string>> = {
  ended: 'Since ended',
  changed: 'Since changed',
  corrected: 'Since corrected',
  merged: 'Since merged',
};

function contentCell(row: EntryRow, { withholds, inPast, lines }: Setting): ReactElement {
  const status = row.status === 'ended' && !inPast ? 'Ended' : PAST_STATUS[row.status];
  return (
    <>
      <MemoryText {...excerptOf(row)} lines={lines} />
      {row.findings.length > 0 && (
        <QuarantineBadge findings={row.findings} withholds={row.kind !== 'fact' || withholds} />
      )}
      {row.mirror && (
        <Badge icon={Copy} title="One memory, kept as a note and as a fact">
          Kept twice
        </Badge>
      )}
      {status && <Badge>{status}</Badge>}
    </>
  );
}

function kindCell(row: EntryRow): ReactElement {
  const { one, icon: Icon } = KIND_LABELS[row.kind];
  return (
    <span className={styles.kind} title={row.kind === 'fact' ? undefined : placeOf(row)}>
      <Icon aria-label={one} />
      <bdi>{row.kind === 'fact' ? one : row.place}</bdi>
    </span>
  );
}

const UNKNOWN_START = (
  <span className={styles.unknown} role="img" aria-label="unknown" title="The start is unknown" />
);

const trustCell = ({ trust }: FactRow): ReactElement => (
  <>
    <span
      className={styles.trust}
      data-low={trust < 0.3 || undefined}
      style={{ backgroundSize: `${trust * 100}%` }}
    />
    {trust.toFixed(2)}
  </>
);

const sortable = (
  by: NonNullable<Column['sort']>['by'],
  title: string,
  first: 'up' | 'down',
  cell: Column['cell'],
): Column => ({ id: by, title, sort: { by, descending: first === 'down' }, cell });

const id = sortable(
  'id',
  '#',
  'down',
  ofFact(({ factId }) => factId),
);
const kind = sortable('kind', 'Kind', 'up', kindCell);
const content = sortable('content', 'Text', 'up', contentCell);
const category = sortable(
  'category',
  'Category',
  'up',
  ofFact(({ category }) => categoryName(category)),
);
const since = sortable(
  'since',
  'Since',
  'down',
  ofFact(({ validFrom }, { today }) => (validFrom ? formatDay(validFrom, today) : UNKNOWN_START)),
);
const recorded = sortable('recorded', 'Recorded', 'down', (row, { today }) =>
  formatDay(row.recordedOn, today),
);
const trust = sortable('trust', 'Trust', 'down', ofFact(trustCell));
const source = sortable(
  'source',
  'Source',
  'up',
  ofFact(({ source }) => sourceOf(source)),
);
const why: Column = { id: 'why', title: 'Why', cell: (row) => whyUndetermined(row) };

/** A column that no row has is left out. */
export function columnsFor(
  group: Group,
  has: { facts: boolean; documents: boolean; history: boolean },
): Column[] {
  const { facts, documents } = has;
  const history = facts && has.history;
  const rest =
    group === 'undetermined'
      ? [why]
      : [facts && category, history && since, recorded, facts && trust, history && source];
  return [facts && id, content, documents && kind, ...rest].filter((one) => one !== false);
}
