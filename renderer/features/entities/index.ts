import { AtSign } from 'lucide-react';
import type { Feature } from '../../app/index.ts';
import { EntitiesView } from './entities-view.tsx';

export const entities: Feature = {
  views: [
    {
      id: 'entities',
      title: 'Names',
      icon: AtSign,
      section: 'agent',
      key: 'e',
      needsStore: true,
      Component: EntitiesView,
    },
  ],
};
