import { ShieldAlert } from 'lucide-react';
import { type Feature, useApi, useNamed, useStoreInfo, type ViewBadge } from '../../app/index.ts';
import { QuarantineView } from './quarantine-view.tsx';

function useBadge(): ViewBadge {
  const [info, memory] = [useStoreInfo(), useNamed()];
  const { data: items = [] } = useApi('memory.quarantine', info ? memory : null);
  return { text: items.length, tone: items.some(({ group }) => group === 'reaching') ? 'danger' : 'warning' };
}

export const quarantine: Feature = {
  views: [
    {
      id: 'quarantine',
      title: 'Quarantine',
      icon: ShieldAlert,
      section: 'memory',
      key: 'q',
      needsStore: true,
      useBadge,
      Component: QuarantineView,
    },
  ],
};
