import { Trash2 } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import {
  type ConversationPage,
  LAYOUT_NAMES,
  type Layout,
  MAX_WINDOW,
} from '../../../shared/conversations.ts';
import { Badge, Button, formatBytes, formatDuration, MemoryText, plural } from '../../ui/index.ts';
import styles from './chat.module.css';

const LAYOUT_NOTES: Record<Layout, string> = {
  palimpsest: 'Every message is kept. The model sees the last pairs.',
  hologram: 'The model sees the whole list. Each write trims it to the window and renews its 4 hours.',
};

const MINUTE = 60_000;

/** Hologram's keys live four hours, so within a day the minutes matter. */
function timeLeft(expires: string): string {
  const minutes = Math.round((Date.parse(expires) - Date.now()) / MINUTE);
  if (minutes < 60 || minutes >= 24 * 60 || minutes % 60 === 0) return formatDuration(minutes * MINUTE);
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

interface ChatHeaderProps {
  conversation: ConversationPage;
  window: number;
  onWindow(window: number): void;
  onDelete(): void;
  /** Switches for what the chat shows. */
  children: ReactNode;
}

export function ChatHeader({
  conversation,
  window,
  onWindow,
  onDelete,
  children,
}: ChatHeaderProps): ReactElement {
  const { connectionId, layout, count, bytes, expires } = conversation;
  const unit = layout === 'hologram' ? 'messages' : 'pairs';
  return (
    <div className={styles.header}>
      <div className={styles.title}>
        <h2>
          <MemoryText text={connectionId} lines={1} />
        </h2>
        <Badge>{LAYOUT_NAMES[layout]}</Badge>
        <Button variant="ghost" icon={Trash2} className={styles.delete} onPress={onDelete}>
          Delete…
        </Button>
      </div>
      <p className={styles.note}>{LAYOUT_NOTES[layout]}</p>
      <div className={styles.figures}>
        <span>
          {plural(count, 'message')} · {formatBytes(bytes)} ·{' '}
          {expires ? `Expires in ${timeLeft(expires)}` : 'Never expires'}
        </span>
        <Aria.NumberField
          className={styles.window}
          value={window}
          minValue={0}
          maxValue={MAX_WINDOW}
          step={1}
          onChange={(size) => Number.isInteger(size) && onWindow(size)}
        >
          <Aria.Label>Window</Aria.Label>
          <Aria.Input title="Redis does not record the agent’s window. This only moves the edge shown here." />
          <Aria.Text slot="description">{unit}</Aria.Text>
        </Aria.NumberField>
        {children}
      </div>
    </div>
  );
}
