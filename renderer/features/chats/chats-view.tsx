import type { ReactElement } from 'react';
import { create } from 'zustand';
import { SAMPLE_PROFILE } from '../../../shared/sample.ts';
import { goTo, useApi, useNamed, useSession, type ViewParams } from '../../app/index.ts';
import { Page, Segmented } from '../../ui/index.ts';
import { ConversationsView } from '../conversations/conversations-view.tsx';
import { ChatBrowser } from './chat-browser.tsx';

const SOURCES = [
  { id: 'hermes', label: 'Hermes' },
  { id: 'redis', label: 'Redis' },
] as const;

const useChosen = create<{ source: 'hermes' | 'redis' | null }>(() => ({ source: null }));

/** `params.chat` opens one of Hermes's chats, and `params.turn` a message in it. */
export function ChatsView({ params }: { params: ViewParams }): ReactElement {
  const open = useSession((session) => session.profile);
  const profile = useNamed()?.profile ?? open ?? undefined;
  const isSample = profile === SAMPLE_PROFILE;
  const isConnected = Boolean(useApi('conversations.status', isSample ? null : {}).data?.connected);
  const chosen = useChosen((state) => state.source) ?? (isConnected ? 'redis' : 'hermes');
  const chat = params.chat === undefined ? undefined : String(params.chat);
  const source = isSample || chat ? 'hermes' : chosen;
  const switcher = !isSample && (
    <Segmented
      label="Source"
      options={SOURCES}
      value={source}
      onChange={(id) => {
        useChosen.setState({ source: id });
        goTo('chats');
      }}
    />
  );
  if (source === 'redis') return <ConversationsView switcher={switcher} />;
  return (
    <Page title="Chats" subtitle="What the agent was given for each answer" actions={switcher}>
      <ChatBrowser
        key={`${isSample} ${chat} ${params.turn}`}
        openProfile={profile}
        first={chat}
        turn={Number(params.turn) || undefined}
      />
    </Page>
  );
}
