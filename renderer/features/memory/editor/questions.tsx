// What the editor says or asks before a save that would do more, or other, than it seems to.

import type { ReactElement, ReactNode } from 'react';
import type { Day } from '../../../../shared/days.ts';
import type { FactDetail } from '../../../../shared/listing.ts';
import { Banner, Button, formatDay, Muted, plural } from '../../../ui/index.ts';

interface QuestionProps {
  onYes(): void;
}

export function SameTextQuestion({ day, onYes }: QuestionProps & { day: Day }): ReactElement {
  return (
    <Banner
      tone="warning"
      title={`What changed on ${formatDay(day)}? The text is the same.`}
      actions={
        <Button size="small" onPress={onYes}>
          Correct its start
        </Button>
      }
    >
      Write what became true that day. If nothing changed and only its start was wrong, correct that.
    </Banner>
  );
}

export function EndsItQuestion({ holder, onYes }: QuestionProps & { holder: number }): ReactElement {
  return (
    <Banner
      tone="warning"
      title={`Fact #${holder} already says that.`}
      actions={
        <Button size="small" onPress={onYes}>
          End this fact
        </Button>
      }
    >
      Two facts cannot have one text, so this one would end and #{holder} would stay as it is.
    </Banner>
  );
}

/** What the fact has earned, which new text does not inherit. */
export function TrustRestarts({ detail: { fact, confirmations } }: { detail: FactDetail }): ReactNode {
  if (!fact) return null;
  const earned = [
    `trust ${fact.trust.toFixed(2)}`,
    fact.retrievalCount > 0 && plural(fact.retrievalCount, 'recall'),
    fact.helpfulCount > 0 && plural(fact.helpfulCount, 'helpful mark'),
    confirmations > 0 && plural(confirmations, 'confirmation'),
  ];
  return <Muted>New text restarts its trust and counts (now {earned.filter(Boolean).join(', ')}).</Muted>;
}
