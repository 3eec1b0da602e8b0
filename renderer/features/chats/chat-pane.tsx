import { type ReactElement, useLayoutEffect, useRef, useState } from 'react';
import { CHAT_TURNS_PER_PAGE, type Chat, type ChatTurn, type Screened } from '../../../shared/chats.ts';
import { goTo, useApi, useStoreInfo } from '../../app/index.ts';
import {
  Banner,
  Button,
  formatCount,
  formatMoment,
  Loaded,
  MemoryText,
  Muted,
  plural,
} from '../../ui/index.ts';
import { matchesIn } from '../conversations/use-search.ts';
import styles from './chats.module.css';
import { aboutChat } from './labels.ts';
import { TurnMemories } from './turn-memories.tsx';

function Message(props: {
  by: 'user' | 'agent';
  byline: string;
  said: Screened;
  words: string;
}): ReactElement {
  const { said, words } = props;
  const matches = words
    .split(/\s+/)
    .flatMap((word) => matchesIn(said.text, word))
    .sort((a, b) => a.start - b.start);
  return (
    <div className={styles.message} data-role={props.by}>
      <span className={styles.byline}>{props.byline}</span>
      {said.text && <MemoryText className={styles.bubble} {...said} matches={matches} />}
    </div>
  );
}

function Turn({
  chat,
  turn,
  words,
  timezone,
}: {
  chat: Chat;
  turn: ChatTurn;
  words: string;
  timezone?: string;
}): ReactElement {
  const used = turn.tools.length > 0 ? ` · used ${[...new Set(turn.tools)].join(', ')}` : '';
  return (
    <li className={styles.turn} data-match={turn.id === chat.matchId || undefined}>
      <div className={styles.messages}>
        <Message by="user" byline={formatMoment(turn.at, timezone)} said={turn.user} words={words} />
        <Message
          by="agent"
          byline={`${turn.answer.text ? 'Agent' : 'No answer'}${used}`}
          said={turn.answer}
          words={words}
        />
      </div>
      <TurnMemories chat={chat} turn={turn} />
    </li>
  );
}

function Transcript({
  chat,
  words,
  onMove,
}: {
  chat: Chat;
  words: string;
  onMove(offset: number | undefined): void;
}): ReactElement {
  const { offset, total, turns } = chat;
  const timezone = useStoreInfo()?.timezone;
  const openProfile = useStoreInfo()?.profile;
  const scroller = useRef<HTMLElement>(null);
  const end = offset + turns.length;
  useLayoutEffect(
    () => void scroller.current?.querySelector('[data-match]')?.scrollIntoView({ block: 'center' }),
    [],
  );
  const isStale = turns.some(({ given }) =>
    given.some(({ state }) => state !== 'current' && state !== 'untracked'),
  );
  return (
    <>
      <header className={styles.header}>
        <h2>
          <MemoryText {...chat.name} lines={1} />
        </h2>
        <Muted>
          {aboutChat(chat)} ·{' '}
          {turns.length < total
            ? `turns ${formatCount(offset + 1)}–${formatCount(end)} of ${formatCount(total)}`
            : plural(total, 'turn')}{' '}
          · <bdi>{chat.id}</bdi>
          {chat.profile === openProfile && (
            <>
              {' · '}
              <Button variant="link" onPress={() => goTo('forget', { tab: 'subject', chat: chat.id })}>
                Forget or export…
              </Button>
            </>
          )}
        </Muted>
        {chat.problem && (
          <Banner tone="warning" title="Some memories could not be checked.">
            {chat.problem}
          </Banner>
        )}
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <section ref={scroller} className={styles.scroller} aria-label="Chat" tabIndex={0}>
        <div className={styles.column}>
          {offset > 0 && (
            <Button onPress={() => onMove(Math.max(0, offset - CHAT_TURNS_PER_PAGE))}>Earlier turns</Button>
          )}
          <ol className={styles.turns} aria-label="Turns">
            {turns.map((turn) => (
              <Turn key={turn.id} chat={chat} turn={turn} words={words} timezone={timezone} />
            ))}
          </ol>
          {end < total && (
            <Button onPress={() => onMove(end + CHAT_TURNS_PER_PAGE >= total && !words ? undefined : end)}>
              Later turns
            </Button>
          )}
        </div>
      </section>
      {isStale && (
        <p className={styles.footnote}>
          If this chat goes on, Hermes may send the old wordings again. A new chat starts from today’s.
        </p>
      )}
    </>
  );
}

/** It opens on the turn that has `words`, or else on `turn` or the last turns, and then follows new ones. */
export function ChatPane({
  profile,
  id,
  turn,
  words,
}: {
  profile: string;
  turn: number | undefined;
  id: string;
  words: string;
}): ReactElement {
  const [offset, setOffset] = useState<number>();
  const query = useApi(
    'chats.show',
    { profile, id, offset, turn, words },
    { refreshOn: ['stores.changed'], keepPrevious: false },
  );
  return (
    <Loaded query={query}>
      {(chat) => <Transcript key={offset} chat={chat} words={words} onMove={setOffset} />}
    </Loaded>
  );
}
