import { Download, Upload } from 'lucide-react';
import { type Command, type Feature, useStoreInfo } from '../../app/index.ts';
import { openExport, openImport, TransferDialogs } from './dialogs.tsx';

function useCommands(): Command[] {
  const info = useStoreInfo();
  const group = 'Memory file';
  return [
    { id: 'import', title: 'Import…', group, icon: Download, keys: 'mod+i', run: () => openImport() },
    {
      id: 'export',
      title: 'Export…',
      group,
      icon: Upload,
      keys: 'mod+e',
      isDisabled: !info,
      run: () => info && openExport(info),
    },
  ];
}

export const transfer: Feature = { Overlay: TransferDialogs, useCommands };
