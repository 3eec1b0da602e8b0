import { Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { type ConversationName, MAX_SHOWN } from '../../../shared/conversations.ts';
import { useApi, useCommands } from '../../app/index.ts';
import { Button, Loaded, plural, Switch } from '../../ui/index.ts';
import styles from './chat.module.css';
import { ChatHeader } from './chat-header.tsx';
import { DeleteDialog, RedactDialog } from './dialogs.tsx';
import { Messages } from './messages.tsx';

const PAGE = 200;
const POLL_MS = 4_000;
/** A conversation is read whole, so a longer one is refreshed only on request. */
const MAX_POLLED = 2_000;

interface ChatProps {
  name: ConversationName & { count: number };
  query: string;
  window: number;
  onWindow(window: number): void;
}

export function Chat({ name, query, window, onWindow }: ChatProps): ReactElement {
  const [last, setLast] = useState(PAGE);
  const [onlyMatches, setOnlyMatches] = useState(true);
  const [asStored, setAsStored] = useState(false);
  const [redacting, setRedacting] = useState<string | null>(null);
  const [deleting, setDeleting] = useState(false);
  const page = useApi(
    'conversations.read',
    { key: name.key, window, last, query: onlyMatches ? query : '' },
    { pollEvery: name.count <= MAX_POLLED ? POLL_MS : undefined },
  );
  useCommands([
    {
      id: 'conversations.delete',
      title: 'Delete this conversation…',
      group: 'Conversations',
      icon: Trash2,
      keys: 'backspace',
      run: () => setDeleting(true),
    },
  ]);
  return (
    <>
      <Loaded query={page}>
        {(conversation) => (
          <>
            <ChatHeader
              conversation={conversation}
              window={window}
              onWindow={onWindow}
              onDelete={() => setDeleting(true)}
            >
              {query && (
                <Switch isSelected={onlyMatches} onChange={setOnlyMatches}>
                  Only matches
                </Switch>
              )}
              {name.layout === 'hologram' && (
                <Switch isSelected={asStored} onChange={setAsStored}>
                  Show templates
                </Switch>
              )}
            </ChatHeader>
            <Messages conversation={conversation} query={query} asStored={asStored} onRedact={setRedacting}>
              {conversation.earlier > 0 && (
                <Button
                  size="small"
                  className={styles.earlier}
                  isDisabled={last >= MAX_SHOWN}
                  onPress={() => setLast(Math.min(2 * last, MAX_SHOWN))}
                >
                  {last < MAX_SHOWN ? 'Show more of' : 'Search to reach'}{' '}
                  {plural(conversation.earlier, 'earlier message')}
                </Button>
              )}
            </Messages>
          </>
        )}
      </Loaded>
      {redacting && <RedactDialog name={name} id={redacting} onClose={() => setRedacting(null)} />}
      {deleting && <DeleteDialog name={name} onClose={() => setDeleting(false)} />}
    </>
  );
}
