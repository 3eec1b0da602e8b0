import { type ReactElement, useLayoutEffect, useRef } from 'react';
import type { Finding } from '../../../shared/findings.ts';
import type { ScreenedTurn, Transcript } from '../../../shared/transcript.ts';
import { useStoreInfo } from '../../app/index.ts';
import { Badge, formatMoment, MemoryText, Muted } from '../../ui/index.ts';
import styles from './source.module.css';

const SPEAKERS: Record<string, string> = { user: 'User', assistant: 'Agent', tool: 'Tool' };

const MARKS: Record<Transcript['foundBy'], string> = {
  text: 'This version came from here',
  undone: 'This version came from here, in a turn that was undone',
  call: 'The nearest memory call',
  time: 'The nearest message in time',
};

function Folded(props: { summary: string; text: string; findings: Finding[]; open?: boolean }): ReactElement {
  return (
    <details className={styles.folded} open={props.open}>
      <summary>{props.summary}</summary>
      <MemoryText text={props.text} findings={props.findings} />
    </details>
  );
}

function Turn({ turn, mark }: { turn: ScreenedTurn; mark: string | null }): ReactElement {
  const timezone = useStoreInfo()?.timezone;
  const { role, text, findings } = turn;
  const calls = turn.calls.map((call, place) => ({ ...call, place }));
  return (
    <li className={styles.turn} aria-current={mark ? 'true' : undefined}>
      <div className={styles.heading}>
        <strong>{SPEAKERS[role] ?? role}</strong>
        <Muted>{formatMoment(turn.at, timezone)}</Muted>
        {mark && <Badge tone="accent">{mark}</Badge>}
      </div>
      {role === 'tool' ? (
        <Folded summary={`Answer from ${turn.tool ?? 'a tool'}`} text={text} findings={findings} />
      ) : (
        text && <MemoryText text={text} findings={findings} />
      )}
      {calls.map((call) => (
        <Folded
          key={call.place}
          summary={`Called ${call.name}`}
          text={call.text}
          findings={call.findings}
          open={mark !== null}
        />
      ))}
    </li>
  );
}

/** Opens at the marked turn, or at the top of a page that lacks it. */
export function Turns({
  page,
}: {
  page: Pick<Transcript, 'anchorId' | 'foundBy'> & { turns: ScreenedTurn[] };
}): ReactElement {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const turn = list.current?.querySelector('[aria-current]') ?? list.current?.firstElementChild;
    turn?.scrollIntoView({ block: 'center' });
  }, []);
  return (
    <ol ref={list} className={styles.turns}>
      {page.turns.map((turn) => (
        <Turn key={turn.id} turn={turn} mark={turn.id === page.anchorId ? MARKS[page.foundBy] : null} />
      ))}
    </ol>
  );
}
