import { useQueryClient } from '@tanstack/react-query';
import { Lock, RefreshCw, Unplug } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect } from 'react';
import { call, refresh, runCommand, useApi, useCommands } from '../../app/index.ts';
import { Badge, Button, IconButton, Loaded, Page } from '../../ui/index.ts';
import { Browser } from './browser.tsx';
import { ConnectForm } from './connect-form.tsx';

/** The Redis side of Chats. `switcher` leads to the other. */
export function ConversationsView({ switcher }: { switcher: ReactNode }): ReactElement {
  const status = useApi('conversations.status', {});
  if (status.data?.connected) {
    const { connected, window } = status.data;
    return <Connected key={connected} address={connected} window={window} switcher={switcher} />;
  }
  return (
    <Page title="Chats" actions={switcher}>
      <Loaded query={status}>{(data) => <ConnectForm status={data} />}</Loaded>
    </Page>
  );
}

function Connected({
  address,
  window,
  switcher,
}: {
  address: string;
  window: number;
  switcher: ReactNode;
}): ReactElement {
  const queries = useQueryClient();
  useEffect(() => {
    // One server's conversations must never stand in for another's.
    return () => {
      for (const name of ['conversations.list', 'conversations.read'])
        queries.removeQueries({ queryKey: [name] });
    };
  }, [queries]);
  useCommands([
    {
      id: 'conversations.refresh',
      title: 'Refresh conversations',
      group: 'Conversations',
      icon: RefreshCw,
      keys: 'shift+r',
      run: () => refresh('conversations.'),
    },
    {
      id: 'conversations.disconnect',
      title: 'Disconnect from Redis',
      group: 'Conversations',
      icon: Unplug,
      run: () => call('conversations.disconnect', {}).then(() => refresh('conversations.status')),
    },
  ]);
  const actions = (
    <>
      {address.startsWith('rediss:') && (
        <Badge tone="success" icon={Lock}>
          TLS
        </Badge>
      )}
      <IconButton
        icon={RefreshCw}
        label="Refresh"
        keys="shift+r"
        onPress={() => runCommand('conversations.refresh')}
      />
      <Button icon={Unplug} onPress={() => runCommand('conversations.disconnect')}>
        Disconnect
      </Button>
      {switcher}
    </>
  );
  return (
    <Page title="Chats" subtitle={address} actions={actions}>
      <Browser window={window} />
    </Page>
  );
}
