import { ShieldAlert } from 'lucide-react';
import { type Feature, useApi, useStoreInfo, type ViewBadge } from '../../app/index.ts';
import { QuarantineView } from './quarantine-view.tsx';

function useBadge(): ViewBadge {
  const info = useStoreInfo();
  const { data: items = [] } = useApi('facts.quarantine', info ? { store: info.path } : null);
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
