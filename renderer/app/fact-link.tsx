import type { ReactElement } from 'react';
import { Button } from '../ui/index.ts';
import { showFact } from './session.ts';

export function FactLink({ factId }: { factId: number }): ReactElement {
  return (
    <Button variant="link" aria-label={`Show fact #${factId}`} onPress={() => showFact(factId)}>
      #{factId}
    </Button>
  );
}
