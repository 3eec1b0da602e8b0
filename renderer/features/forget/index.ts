import { Eraser, UserX } from 'lucide-react';
import type { Feature } from '../../app/index.ts';
import { goTo } from '../../app/index.ts';
import { ReturnedBanner } from '../trace/returned-banner.tsx';
import { Forget } from './forget-flow.tsx';
import { ForgetView } from './forget-view.tsx';

export const forget: Feature = {
  views: [
    {
      id: 'forget',
      title: 'Forget',
      icon: Eraser,
      section: 'agent',
      key: 't',
      keepsToSample: true,
      Component: ForgetView,
    },
  ],
  Banner: ReturnedBanner,
  Overlay: Forget,
  useCommands: () => [
    {
      id: 'forget.subject',
      title: 'Forget or export a person, a topic or a customer…',
      group: 'Go to',
      icon: UserX,
      keys: 'g u',
      run: () => goTo('forget', { tab: 'subject' }),
    },
    {
      id: 'forget.forgotten',
      title: 'What has been forgotten',
      group: 'Go to',
      icon: Eraser,
      keys: 'g x',
      run: () => goTo('forget', { tab: 'forgotten' }),
    },
  ],
};
