import { useQueryClient } from '@tanstack/react-query';
import { Lock, RefreshCw, Unplug } from 'lucide-react';
import { type ReactElement, useEffect } from 'react';
import { call, refresh, runCommand, useApi, useCommands } from '../../app/index.ts';
import { Badge, Button, IconButton, Loaded, Page } from '../../ui/index.ts';
import { Browser } from './browser.tsx';
import { ConnectForm } from './connect-form.tsx';

export function ConversationsView(): ReactElement {
  const status = useApi('conversations.status', {});
  if (status.data?.connected) {
    const { connected, window } = status.data;
    return <Connected key={connected} address={connected} window={window} />;
  }
  return (
    <Page title="Conversations">
      <Loaded query={status}>{(data) => <ConnectForm status={data} />}</Loaded>
    </Page>
  );
}

function Connected({ address, window }: { address: string; window: number }): ReactElement {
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
    </>
  );
  return (
    <Page title="Conversations" subtitle={address} actions={actions}>
      <Browser window={window} />
    </Page>
  );
}
