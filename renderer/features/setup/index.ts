import { Download, Settings } from 'lucide-react';
import type { Command, Feature, ViewBadge } from '../../app/index.ts';
import { useGuards } from '../guard/guard-section.tsx';
import { SetupBanner } from './banner.tsx';
import { Installer } from './installer.tsx';
import { SetupView } from './setup-view.tsx';
import { isPending, openInstaller, STEP_TITLES, toneOf, useOverview } from './use-setup.ts';

function useBadge(): ViewBadge | null {
  const tones = useOverview().data?.profiles.map(toneOf) ?? [];
  if (useGuards().some(({ problem }) => problem)) tones.push('danger');
  const tone = (['danger', 'warning'] as const).find((worst) => tones.includes(worst));
  return tone ? { text: '!', tone } : null;
}

function useCommands(): Command[] {
  return (useOverview().data?.profiles ?? []).filter(isPending).map((pending) => ({
    id: `setup.step.${pending.profile.name}`,
    title: `${STEP_TITLES[pending.step.kind]} for ${pending.profile.name}…`,
    group: 'Set-up',
    icon: Download,
    run: () => openInstaller([pending]),
  }));
}

export const setup: Feature = {
  views: [
    {
      id: 'setup',
      title: 'Set-up',
      icon: Settings,
      section: 'footer',
      key: 's',
      useBadge,
      Component: SetupView,
    },
  ],
  Banner: SetupBanner,
  Overlay: Installer,
  useCommands,
};
