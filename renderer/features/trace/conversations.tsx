import { Copy } from 'lucide-react';
import type { ReactElement } from 'react';
import type { TracedConversation, TracedPlace } from '../../../shared/trace.ts';
import {
  Button,
  CopyCommand,
  copyText,
  formatMoment,
  MemoryText,
  Muted,
  ShowMore,
  sourceName,
  toast,
} from '../../ui/index.ts';
import styles from './trace.module.css';

type ConversationsProps = Pick<TracedPlace, 'conversations' | 'titles'> & { command: string };

export const describeChat = ({ source, startedAt, parts }: TracedConversation): string =>
  [
    source && sourceName(source),
    startedAt && formatMoment(startedAt),
    `in its ${new Intl.ListFormat('en').format(parts)}`,
  ]
    .filter(Boolean)
    .join(' · ');

/** The conversations of a state.db that hold the text, with Hermes's own commands to be rid of them. */
export function Conversations({
  conversations = [],
  titles = {},
  command,
}: ConversationsProps): ReactElement {
  async function copyAll(): Promise<void> {
    // On one line, or the first command's question would take the next for its answer.
    const all = [...conversations.map((conversation) => conversation.command), command].join('; ');
    if (await copyText(all)) toast('Copied. Hermes asks before it deletes each one.');
  }
  return (
    <div className={styles.conversations}>
      <ShowMore items={conversations}>
        {(shown) =>
          shown.map((conversation) => {
            const title = titles[conversation.id];
            return (
              <div key={conversation.id}>
                {title && <MemoryText {...title} lines={1} />}
                <Muted>{describeChat(conversation)}</Muted>
                <CopyCommand command={conversation.command} />
              </div>
            );
          })
        }
      </ShowMore>
      <div>
        {conversations.length > 0 && <Muted>Then, with Hermes stopped, clear the deleted bytes</Muted>}
        <CopyCommand command={command} />
      </div>
      {conversations.length > 1 && (
        <Button size="small" icon={Copy} onPress={copyAll}>
          Copy all commands
        </Button>
      )}
    </div>
  );
}
