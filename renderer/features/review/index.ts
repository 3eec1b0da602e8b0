import { FileDiff, Inbox, Undo2 } from 'lucide-react';
import {
  type Command,
  type Feature,
  goTo,
  useApi,
  useNamed,
  useStoreInfo,
  type ViewBadge,
} from '../../app/index.ts';
import { formatCount } from '../../ui/index.ts';
import { ReviewView } from './review-view.tsx';

function useBadge(): ViewBadge | null {
  const [info, memory] = [useStoreInfo(), useNamed()];
  const { data } = useApi('review.count', info ? memory : null);
  if (!data?.count) return null;
  return { text: data.stale ? `~${formatCount(data.count)}` : data.count };
}

const useCommands = (): Command[] => [
  {
    id: 'review.changes',
    title: 'What changed since I last looked',
    group: 'Go to',
    icon: FileDiff,
    keys: 'g w',
    run: () => goTo('review', { tab: 'changes' }),
  },
  {
    id: 'review.taught',
    title: 'Take back what a session, chat or author taught',
    group: 'Go to',
    icon: Undo2,
    keys: 'g b',
    run: () => goTo('review', { tab: 'taught' }),
  },
];

export const review: Feature = {
  views: [
    {
      id: 'review',
      title: 'Review',
      icon: Inbox,
      section: 'memory',
      key: 'i',
      needsStore: true,
      useBadge,
      Component: ReviewView,
    },
  ],
  useCommands,
};
