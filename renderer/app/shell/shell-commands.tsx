import { Command as CommandIcon, FlaskConical, FolderOpen, Keyboard, Undo2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useApi } from '../api.ts';
import { bridge } from '../bridge.ts';
import { type Command, useCommands } from '../commands.ts';
import { useViews } from '../feature.ts';
import { goTo, useNamed } from '../session.ts';
import { undoLast } from '../undo.ts';
import { OpenDialog } from './open-dialog.tsx';
import { openFile, openSample } from './opening.ts';
import { Palette } from './palette.tsx';
import { ShortcutSheet } from './shortcut-sheet.tsx';

/** The commands that work everywhere, and the dialogs that they open. */
export function ShellCommands(): ReactElement {
  const [dialog, setDialog] = useState<'palette' | 'shortcuts' | 'open' | null>(null);
  const { data: last } = useApi('undo.next', useNamed());
  const close = (): void => setDialog(null);

  async function open(): Promise<void> {
    if (!bridge.desktop) return setDialog('open');
    const path = await bridge.desktop.chooseFile('store');
    if (path) await openFile(path);
  }

  const views = useViews().map(
    ({ id, title, icon, key }): Command => ({
      id: `view.${id}`,
      title,
      icon,
      group: 'Go to',
      keys: key && `g ${key}`,
      run: () => goTo(id),
    }),
  );
  useCommands([
    ...views,
    {
      id: 'open',
      title: 'Open a memory file…',
      group: 'Memory file',
      icon: FolderOpen,
      keys: 'mod+o',
      run: open,
    },
    {
      id: 'sample',
      title: 'Open the sample memory',
      group: 'Memory file',
      icon: FlaskConical,
      run: openSample,
    },
    {
      id: 'undo',
      title: last ? `Undo ${last.name}` : 'Undo the last action',
      group: 'General',
      icon: Undo2,
      keys: 'mod+z',
      run: () => undoLast(),
    },
    {
      id: 'palette',
      title: 'Command palette',
      group: 'General',
      icon: CommandIcon,
      keys: 'mod+k',
      keysOnly: true,
      run: () => setDialog('palette'),
    },
    {
      id: 'shortcuts',
      title: 'Keyboard shortcuts',
      group: 'General',
      icon: Keyboard,
      keys: '?',
      run: () => setDialog('shortcuts'),
    },
  ]);
  return (
    <>
      {dialog === 'palette' && <Palette onClose={close} />}
      {dialog === 'shortcuts' && <ShortcutSheet onClose={close} />}
      {dialog === 'open' && <OpenDialog onClose={close} />}
    </>
  );
}
