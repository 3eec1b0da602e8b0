import { ArrowLeftRight, TextSearch, UserRound } from 'lucide-react';
import type { Command, Feature } from '../../app/index.ts';
import { useOverview } from '../setup/use-setup.ts';
import { SearchView } from './search-view.tsx';
import { Switcher } from './switcher.tsx';
import { openProfile, useSwitcher } from './switching.ts';

function useCommands(): Command[] {
  const group = 'Memory file';
  const names = useOverview().data?.profiles.map(({ profile }) => profile.name) ?? [];
  return [
    {
      id: 'switcher.open',
      title: 'Switch profile or chat…',
      group,
      icon: ArrowLeftRight,
      keys: 'g p',
      run: () => useSwitcher.setState({ isOpen: true }),
    },
    ...(names.length > 1 ? names : []).map((name) => ({
      id: `switcher.profile.${name}`,
      title: `Switch to profile ${name}`,
      group,
      icon: UserRound,
      run: () => openProfile(name),
    })),
  ];
}

export const switcher: Feature = {
  views: [{ id: 'switcher', title: 'Search everywhere', icon: TextSearch, key: 'a', Component: SearchView }],
  SidebarHeader: Switcher,
  useCommands,
};
