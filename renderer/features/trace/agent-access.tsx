import type { ReactElement } from 'react';
import { ACCESS_LABELS, agentAccess } from '../../../shared/agent-access.ts';
import type { TraceReceipt } from '../../../shared/contract/trace.ts';
import { Muted, nameChats } from '../../ui/index.ts';
import styles from './trace.module.css';

const QUESTION = 'Can the agent still get at these wordings?';

/** What a receipt leads with. */
export function AgentAccess({ receipt }: { receipt: TraceReceipt }): ReactElement {
  const { openChats } = receipt;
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
      {openChats.length > 0 && (
        <Muted className={styles.reach}>May still be open: {nameChats(openChats)}</Muted>
      )}
    </section>
  );
}
