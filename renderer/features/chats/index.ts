import { MessagesSquare } from 'lucide-react';
import type { Feature } from '../../app/index.ts';
import { ChatsView } from './chats-view.tsx';

export const chats: Feature = {
  views: [
    {
      id: 'chats',
      title: 'Chats',
      icon: MessagesSquare,
      section: 'agent',
      key: 'v',
      keepsToSample: true,
      Component: ChatsView,
    },
  ],
};
