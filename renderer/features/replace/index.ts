import { ReplaceAll } from 'lucide-react';
import { type Command, type Feature, useStoreInfo } from '../../app/index.ts';
import { openReplace, ReplaceOverlay } from './replace-dialog.tsx';

function useCommands(): Command[] {
  const info = useStoreInfo();
  return [
    {
      id: 'replace',
      title: 'Correct everywhere: find and replace…',
      group: 'Memory',
      icon: ReplaceAll,
      isDisabled: !info || info.readOnly !== null,
      run: () => info && openReplace(info),
    },
  ];
}

export const replace: Feature = { Overlay: ReplaceOverlay, useCommands };
