import { MessageSquareOff } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Version } from '../../../shared/facts.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { type SourceConversation, TURNS_PER_PAGE } from '../../../shared/transcript.ts';
import { useApi } from '../../app/index.ts';
import { Button, Dialog, EmptyState, formatCount, Loaded, Muted, Spacer } from '../../ui/index.ts';
import { Turns } from './turns.tsx';

type Found = Extract<SourceConversation, { state: 'found' }>;

function Gone({ state }: { state: 'pruned' | 'no_history' }): ReactElement {
  return state === 'pruned' ? (
    <EmptyState icon={MessageSquareOff} title="This conversation has been pruned">
      Hermes no longer has it in its history. It removes old sessions, and you may have deleted this one. The
      fact is not affected.
    </EmptyState>
  ) : (
    <EmptyState icon={MessageSquareOff} title="There is no history to look in">
      Conversations are in the state.db of the Hermes profile that uses this file, and there is none here.
    </EmptyState>
  );
}

function Pager({ found, onMove }: { found: Found; onMove(offset: number): void }): ReactElement {
  const { offset, total, turns } = found;
  const end = offset + turns.length;
  return (
    <>
      <Muted>
        Messages {formatCount(offset + 1)}–{formatCount(end)} of {formatCount(total)}. Read-only.
      </Muted>
      <Spacer />
      {turns.length < total && (
        <>
          <Button isDisabled={offset === 0} onPress={() => onMove(Math.max(0, offset - TURNS_PER_PAGE))}>
            Earlier
          </Button>
          <Button isDisabled={end >= total} onPress={() => onMove(end)}>
            Later
          </Button>
        </>
      )}
    </>
  );
}

interface ConversationDialogProps {
  store: string;
  version: Version;
  sessionId: string;
  onClose(): void;
}

export function ConversationDialog({
  store,
  version,
  sessionId,
  onClose,
}: ConversationDialogProps): ReactElement {
  const [offset, setOffset] = useState<number>();
  const { factId, content, recordedAt, source } = version;
  const conversation = useApi('sources.conversation', {
    store,
    // A note or a skill has the fact id 0, and a skill can be longer than any message.
    version: {
      factId: factId || undefined,
      content: content.slice(0, LIMITS.message),
      recordedAt,
      source: { sessionId, via: source.via },
    },
    offset,
  });
  const found = conversation.data?.state === 'found' ? conversation.data : undefined;
  return (
    <Dialog
      isDismissable
      size="large"
      title={found?.title ?? 'Source conversation'}
      description={[found?.profile, found?.platform ?? source.platform, `session ${sessionId}`]
        .filter(Boolean)
        .join(' · ')}
      onClose={onClose}
      footer={
        <>
          {found && <Pager found={found} onMove={setOffset} />}
          <Button onPress={onClose}>Close</Button>
        </>
      }
    >
      <Loaded query={conversation}>
        {(data) =>
          data.state === 'found' ? <Turns key={data.offset} page={data} /> : <Gone state={data.state} />
        }
      </Loaded>
    </Dialog>
  );
}
