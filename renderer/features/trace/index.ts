import { Footprints } from 'lucide-react';
import type { Feature } from '../../app/index.ts';
import { ReturnedBanner } from './returned-banner.tsx';
import { TraceView } from './trace-view.tsx';

export const trace: Feature = {
  views: [
    {
      id: 'trace',
      title: 'Trace',
      icon: Footprints,
      section: 'agent',
      key: 't',
      keepsToSample: true,
      Component: TraceView,
    },
  ],
  Banner: ReturnedBanner,
};
