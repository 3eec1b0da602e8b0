import { type ReactElement, type ReactNode, useState } from 'react';
import { CHATS_PER_PAGE } from '../../../shared/chats.ts';
import { SAYINGS_SHOWN, type SaidAgain } from '../../../shared/consolidation.ts';
import type { Ref } from '../../../shared/entries.ts';
import { goTo, useApi, useMemory, useOpenStore } from '../../app/index.ts';
import { Button, formatMoment, MemoryText, Muted, plural } from '../../ui/index.ts';
import styles from '../chats/chats.module.css';
import { useLiveChats } from '../chats/use-live-chats.ts';

export const timesAndDays = ({ times, days }: SaidAgain): string =>
  times === 1 ? 'once' : `${times === 2 ? 'twice' : plural(times, 'time')}, on ${plural(days, 'day')}`;

/** Each opens in Chats. */
export function Sayings({ said }: { said: SaidAgain }): ReactElement[] {
  const { timezone } = useOpenStore();
  return said.turns.map(({ chat, turn, at, text, findings, matches }) => (
    <Button key={turn} variant="ghost" className={styles.use} onPress={() => goTo('chats', { chat, turn })}>
      <MemoryText text={text} findings={findings} matches={matches} lines={2} />
      <Muted>{formatMoment(at, timezone)} · Open in Chats</Muted>
    </Button>
  ));
}

function Section({ entry }: { entry: Ref }): ReactNode {
  const memory = useMemory();
  const [limit, setLimit] = useState(SAYINGS_SHOWN);
  const { data: said, error } = useApi('consolidation.said', { ...memory, ref: entry, limit });
  useLiveChats(memory.profile, 'consolidation.said');
  if (!said && !error) return null;
  return (
    <section className={styles.usage} aria-label="Said again">
      <h3>Said again</h3>
      {error || !said ? (
        <Muted>Unknown. {error?.message}</Muted>
      ) : (
        <>
          <Muted>
            {said.times > 0 ? `You said it again ${timesAndDays(said)}.` : 'You have not said it again.'}
          </Muted>
          <Sayings said={said} />
          {said.turns.length < said.times && (
            <Button variant="link" className={styles.whole} onPress={() => setLimit(limit + CHATS_PER_PAGE)}>
              Show earlier turns
            </Button>
          )}
        </>
      )}
    </section>
  );
}

/** For an entry's panel: the turns in which the person said it again. */
export function SaidAgainIn({ entry }: { entry: Ref }): ReactNode {
  return useMemory().profile && <Section key={entry} entry={entry} />;
}
