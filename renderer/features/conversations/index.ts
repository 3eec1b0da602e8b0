import { MessagesSquare } from 'lucide-react';
import type { Feature } from '../../app/index.ts';
import { ConversationsView } from './conversations-view.tsx';

export const conversations: Feature = {
  views: [
    {
      id: 'conversations',
      title: 'Conversations',
      icon: MessagesSquare,
      section: 'agent',
      key: 'v',
      Component: ConversationsView,
    },
  ],
};
