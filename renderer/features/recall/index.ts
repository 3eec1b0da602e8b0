import { MessageCircleQuestion } from 'lucide-react';
import type { Feature } from '../../app/index.ts';
import { RecallView } from './recall-view.tsx';

export const recall: Feature = {
  views: [
    {
      id: 'recall',
      title: 'Recall',
      icon: MessageCircleQuestion,
      section: 'agent',
      key: 'c',
      needsStore: true,
      Component: RecallView,
    },
  ],
};
