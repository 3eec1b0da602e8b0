import type { ReactElement } from 'react';
import type { EntryRow } from '../../shared/listing.ts';
import { Button, placeOf } from '../ui/index.ts';
import { showEntry, showFact } from './session.ts';

export function FactLink({ factId }: { factId: number }): ReactElement {
  return (
    <Button variant="link" aria-label={`Show fact #${factId}`} onPress={() => showFact(factId)}>
      #{factId}
    </Button>
  );
}

export function EntryLink({ row }: { row: EntryRow }): ReactElement {
  if (row.kind === 'fact') return <FactLink factId={row.factId} />;
  return (
    <Button variant="link" aria-label={`Show the ${row.kind}`} onPress={() => showEntry(row.ref)}>
      <bdi>{placeOf(row)}</bdi>
    </Button>
  );
}
