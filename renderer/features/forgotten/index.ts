import { Eraser } from 'lucide-react';
import { type Feature, useStoreInfo } from '../../app/index.ts';
import { ForgottenView } from './forgotten-view.tsx';

export const forgotten: Feature = {
  views: [
    {
      id: 'forgotten',
      title: 'Forgotten',
      icon: Eraser,
      section: 'memory',
      key: 'x',
      needsStore: true,
      useBadge: () => ({ text: useStoreInfo()?.counts.forgotten ?? 0 }),
      Component: ForgottenView,
    },
  ],
};
