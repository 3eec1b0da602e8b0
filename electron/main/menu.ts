import { app, type BrowserWindow, Menu, type MenuItemConstructorOptions } from 'electron';
import type { DesktopRequest } from '../../shared/bridge.ts';
import { chooseFile } from './dialogs.ts';

type Item = MenuItemConstructorOptions;

const VIEWS = {
  memory: 'Memory',
  review: 'Review',
  quarantine: 'Quarantine',
  chats: 'Chats',
  recall: 'Recall',
  notes: 'Notes',
  entities: 'Names',
  forget: 'Forget',
  setup: 'Set-up',
};

const separator: Item = { type: 'separator' };
const onlyIf = (wanted: boolean, ...items: Item[]): Item[] => (wanted ? items : []);

export function installMenus(window: BrowserWindow, ask: (request: DesktopRequest) => void): void {
  const mac = process.platform === 'darwin';
  // The page handles its own keys, which then work the same in a browser.
  const command = (id: string, label: string): Item => ({
    id,
    label,
    click: () => ask({ type: 'command', id }),
  });
  const open = async (): Promise<void> => {
    const path = await chooseFile(window, 'store');
    if (path) ask({ type: 'open', path });
  };

  const file: Item[] = [
    command('facts.add', 'Add a Fact…'),
    separator,
    { id: 'open', label: 'Open a Memory File…', accelerator: 'CmdOrCtrl+O', click: open },
    command('sample', 'Open the Sample Memory'),
    separator,
    command('import', 'Import…'),
    command('export', 'Export…'),
    separator,
    { role: mac ? 'close' : 'quit' },
  ];
  const view: Item[] = [
    command('palette', 'Command Palette…'),
    separator,
    ...Object.entries(VIEWS).map(([id, label]) => command(`view.${id}`, label)),
    separator,
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    { role: 'togglefullscreen' },
    ...onlyIf(!app.isPackaged, separator, { role: 'toggleDevTools' }),
  ];
  const help: Item[] = [command('shortcuts', 'Keyboard Shortcuts'), ...onlyIf(!mac, { role: 'about' })];

  app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() });
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...onlyIf(mac, { role: 'appMenu' }),
      { label: '&File', submenu: file },
      { role: 'editMenu' },
      { label: '&View', submenu: view },
      ...onlyIf(mac, { role: 'windowMenu' }),
      { label: '&Help', role: 'help', submenu: help },
    ]),
  );

  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    const editing: Item[] = [{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }];
    const items = isEditable ? editing : onlyIf(selectionText !== '', { role: 'copy' });
    if (items.length > 0) Menu.buildFromTemplate(items).popup({ window });
  });
}
