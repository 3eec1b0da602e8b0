import type { ReactElement } from 'react';
import type { SetupOverview } from '../../../shared/setup.ts';
import { CopyCommand, Muted, Row, Spinner, Stack } from '../../ui/index.ts';
import type { Pending } from './use-setup.ts';

/** The commands for a terminal, where Hermes can ask its questions. */
export function HandOver({
  steps,
  overview,
  lead,
}: {
  steps: Pending[];
  overview: SetupOverview;
  lead: string;
}): ReactElement {
  const commands = new Set(steps.map(({ step }) => step.command));
  return (
    <Stack>
      <p>{lead}</p>
      <CopyCommand command={[...commands].join('\n')} />
      {overview.unusualRoot && (
        <Muted>
          That terminal needs <code>HERMES_HOME</code> set to <code>{overview.root}</code>.
        </Muted>
      )}
      <Row>
        <Spinner />
        <Muted>Palimpsest will notice when it has been run.</Muted>
      </Row>
    </Stack>
  );
}
