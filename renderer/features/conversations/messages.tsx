import { ArrowDown, ArrowUp, Eraser } from 'lucide-react';
import { Fragment, type ReactElement, type ReactNode, useRef, useState } from 'react';
import { type ConversationPage, type ScreenedMessage, windowLabel } from '../../../shared/conversations.ts';
import { useCommands } from '../../app/index.ts';
import { Badge, Button, formatMoment, MemoryText, plural } from '../../ui/index.ts';
import styles from './messages.module.css';
import { matchesIn } from './use-search.ts';

interface MessagesProps {
  conversation: ConversationPage;
  query: string;
  asStored: boolean;
  onRedact(id: string): void;
  /** Goes above the first message. */
  children: ReactNode;
}

export function Messages({ conversation, query, asStored, onRedact, children }: MessagesProps): ReactElement {
  const { messages, edge } = conversation;
  const [focused, setFocused] = useState<number | null>(null);
  const list = useRef<HTMLOListElement>(null);
  const current = messages.find(({ index }) => index === focused) ?? messages.at(-1);
  const firstInWindow = messages.find(({ index }) => index >= edge);

  function move(step: number): void {
    const inside = list.current?.contains(document.activeElement);
    const next = current && messages[messages.indexOf(current) + (inside ? step : 0)];
    list.current?.querySelector<HTMLElement>(`[data-index="${next?.index}"]`)?.focus();
  }
  const command = { group: 'Conversations', isDisabled: !current };
  useCommands([
    {
      ...command,
      id: 'conversations.next',
      title: 'Next message',
      keys: 'j',
      repeats: true,
      run: () => move(1),
    },
    {
      ...command,
      id: 'conversations.previous',
      title: 'Previous message',
      keys: 'k',
      repeats: true,
      run: () => move(-1),
    },
    {
      ...command,
      id: 'conversations.redact',
      title: 'Redact this turn…',
      icon: Eraser,
      keys: 'r',
      run: () => current && onRedact(current.id),
    },
  ]);

  return (
    <div className={styles.scroller}>
      <div className={styles.column}>
        {children}
        <ol
          ref={list}
          aria-label="Messages"
          onKeyDown={(event) => {
            if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
            event.preventDefault();
            move(event.key === 'ArrowDown' ? 1 : -1);
          }}
        >
          {messages.map((message) => (
            <Fragment key={message.index}>
              {message === firstInWindow && <Edge conversation={conversation} />}
              <li
                className={styles.row}
                data-index={message.index}
                data-outside={message.index < edge || undefined}
                tabIndex={message === current ? 0 : -1}
                onFocus={() => setFocused(message.index)}
              >
                <Bubble message={message} query={query} asStored={asStored}>
                  {message.kind !== 'redacted' && (
                    <Button
                      size="small"
                      variant="ghost"
                      icon={Eraser}
                      className={styles.redact}
                      excludeFromTabOrder={message !== current}
                      onPress={() => onRedact(message.id)}
                    >
                      Redact…
                    </Button>
                  )}
                </Bubble>
              </li>
            </Fragment>
          ))}
          {!firstInWindow && <Edge conversation={conversation} />}
        </ol>
      </div>
    </div>
  );
}

function Edge({ conversation }: { conversation: ConversationPage }): ReactElement {
  const { edge, layout } = conversation;
  const hologram = layout === 'hologram';
  const inside = hologram ? 'The window holds the last' : 'The model sees the last';
  return (
    <li className={styles.edge}>
      {edge > 0 && (
        <span className={styles.outside}>
          <ArrowUp aria-hidden />
          {plural(edge, 'message')} {hologram ? 'to be trimmed' : 'stored only'}
        </span>
      )}
      <hr />
      <span>
        <ArrowDown aria-hidden />
        {edge > 0 ? `${inside} ${windowLabel(conversation)}` : 'The model sees all of this'}
      </span>
    </li>
  );
}

interface BubbleProps {
  message: ScreenedMessage;
  query?: string;
  asStored: boolean;
  /** Its actions. */
  children?: ReactNode;
}

export function Bubble({ message, query = '', asStored, children }: BubbleProps): ReactElement {
  const { role, kind, at, findings } = message;
  const onlyInTemplate = matchesIn(message.content, query).length > matchesIn(message.text, query).length;
  const part = asStored || onlyInTemplate ? 'content' : 'text';
  return (
    <div className={styles.message} data-role={role} data-kind={kind}>
      <div className={styles.byline}>
        {kind === 'unreadable' ? (
          <Badge tone="danger">Not a message: the agent fails on it</Badge>
        ) : (
          <strong>{role === 'user' ? 'User' : 'Agent'}</strong>
        )}
        {at && <time dateTime={at}>{formatMoment(Date.parse(at))}</time>}
        {children}
      </div>
      <div className={styles.bubble}>
        {kind === 'redacted' ? (
          'Redacted'
        ) : (
          <MemoryText
            text={message[part]}
            findings={findings[part]}
            matches={matchesIn(message[part], query)}
          />
        )}
      </div>
    </div>
  );
}
