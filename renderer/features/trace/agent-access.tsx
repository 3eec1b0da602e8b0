import type { ReactElement } from 'react';
import { ACCESS_LABELS, agentAccess } from '../../../shared/agent-access.ts';
import type { TraceReceipt } from '../../../shared/contract/trace.ts';
import { formatMoment, Muted } from '../../ui/index.ts';
import styles from './trace.module.css';

const QUESTION = 'Can the agent still get at these wordings?';
const NAMED_CHATS = 5;

/** What a receipt leads with. */
export function AgentAccess({ receipt }: { receipt: TraceReceipt }): ReactElement {
  const { openChats } = receipt;
  const named = openChats
    .slice(0, NAMED_CHATS)
    .map(({ id, source, startedAt }) =>
      startedAt ? `${source ?? id}, begun ${formatMoment(startedAt)}` : id,
    );
  if (openChats.length > NAMED_CHATS) named.push(`and ${openChats.length - NAMED_CHATS} older`);
  return (
    <section className={styles.part} aria-label={QUESTION}>
      <h3>{QUESTION}</h3>
      <dl className={styles.access}>
        {agentAccess(receipt).map(({ chat, answer, why }) => (
          <div key={chat} data-answer={answer}>
            <dt>{ACCESS_LABELS[chat]}</dt>
            <dd>
              <strong>{ACCESS_LABELS[answer]}</strong> {why}
            </dd>
          </div>
        ))}
      </dl>
      {named.length > 0 && <Muted className={styles.reach}>May still be open: {named.join(' · ')}</Muted>}
    </section>
  );
}
