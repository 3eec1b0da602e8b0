import type { ReactElement } from 'react';
import type { SetupOverview } from '../../../shared/setup.ts';
import { CopyCommand, Muted, Row, Spinner, Stack } from '../../ui/index.ts';
import type { Pending } from './use-setup.ts';

function whyByHand({ program }: SetupOverview, steps: Pending[], tried: boolean): string {
  if (tried) return 'In a terminal Hermes can ask what it needs to. Run this there:';
  if (program) return 'Hermes will ask you a question, which it does only in a terminal. Run this there:';
  const replaces = steps.some(({ step }) => step.replaces);
  return `The hermes program was not found. Run this where it is installed${replaces ? ', to replace the present provider' : ''}:`;
}

interface HandOverProps {
  steps: Pending[];
  overview: SetupOverview;
  /** We ran it, and it did not work. */
  tried: boolean;
}

/** The commands for a terminal, where Hermes can ask its questions. */
export function HandOver({ steps, overview, tried }: HandOverProps): ReactElement {
  const commands = new Set(steps.map(({ step }) => step.command));
  return (
    <Stack>
      <p>{whyByHand(overview, steps, tried)}</p>
      <CopyCommand command={[...commands].join('\n')} />
      {overview.unusualRoot && ![...commands].some((command) => command.includes('HERMES_HOME')) && (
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
