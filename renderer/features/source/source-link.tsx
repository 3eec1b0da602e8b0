import { MessageSquareText } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Version } from '../../../shared/facts.ts';
import { useCommands, useSession } from '../../app/index.ts';
import { Button } from '../../ui/index.ts';
import { ConversationDialog } from './conversation-dialog.tsx';

function Link({
  store,
  version,
  sessionId,
}: {
  store: string;
  version: Version;
  sessionId: string;
}): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const open = (): void => setOpen(true);
  // The review shows several facts at once, and one key cannot serve them all.
  const isOnlyFact = useSession((session) => session.view.id === 'memory');
  useCommands([
    {
      id: `source.open.${version.versionId}`,
      title: `Conversation behind v${version.seq}${isOnlyFact ? '' : ` of #${version.factId}`}`,
      group: 'This fact',
      icon: MessageSquareText,
      keys: isOnlyFact && version.status === 'current' ? 's' : undefined,
      run: open,
    },
  ]);
  return (
    <>
      <Button variant="link" onPress={open}>
        Conversation
      </Button>
      {isOpen && (
        <ConversationDialog
          store={store}
          version={version}
          sessionId={sessionId}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

export function SourceLink({ store, version }: { store: string; version: Version }): ReactNode {
  const { sessionId } = version.source;
  return sessionId && <Link store={store} version={version} sessionId={sessionId} />;
}
