import { type ReactNode, useState } from 'react';
import { CHATS_PER_PAGE } from '../../../shared/chats.ts';
import type { Ref } from '../../../shared/entries.ts';
import { goTo, useApi, useMemory } from '../../app/index.ts';
import { Badge, Banner, Button, MemoryText, Muted, plural } from '../../ui/index.ts';
import styles from './chats.module.css';
import { aboutChat } from './labels.ts';
import { useLiveChats } from './use-live-chats.ts';

const FIRST = 5;

function Chats({ entry }: { entry: Ref }): ReactNode {
  const memory = useMemory();
  const [limit, setLimit] = useState(FIRST);
  const { data: usage, error } = useApi('chats.usage', { ...memory, ref: entry, limit });
  useLiveChats(memory.profile, 'chats.usage');
  if (!usage && !error) return null;
  return (
    <section className={styles.usage} aria-label="Given to the model">
      <h3>Given to the model</h3>
      {error || !usage ? (
        <Muted>Unknown. {error?.message}</Muted>
      ) : (
        <>
          <Muted>
            {usage.turns > 0
              ? `In ${plural(usage.turns, 'turn')} of ${plural(usage.chatCount, 'chat')}.`
              : 'Not in any chat that Hermes still has.'}
          </Muted>
          {usage.otherPeopleCount > 0 && (
            <Banner tone="warning">
              Learnt from <bdi>{usage.learntFrom?.name}</bdi>, and sent in{' '}
              {plural(usage.otherPeopleCount, 'chat')} with someone else.
            </Banner>
          )}
          {usage.chats.map((chat) => (
            <Button
              key={chat.id}
              variant="ghost"
              className={styles.use}
              onPress={() => goTo('chats', { chat: chat.id })}
            >
              <MemoryText {...chat.name} lines={1} />
              <Muted>
                {aboutChat(chat)} · {plural(chat.turns, 'turn')}{' '}
                {chat.otherPerson && <Badge tone="warning">Someone else</Badge>}
              </Muted>
            </Button>
          ))}
          {usage.chats.length < usage.chatCount && (
            <Button variant="link" className={styles.whole} onPress={() => setLimit(limit + CHATS_PER_PAGE)}>
              Show more chats
            </Button>
          )}
        </>
      )}
    </section>
  );
}

/** For an entry's panel: the chats that were given it. A store that no profile reads has none. */
export function GivenTo({ entry }: { entry: Ref }): ReactNode {
  return useMemory().profile && <Chats key={entry} entry={entry} />;
}
