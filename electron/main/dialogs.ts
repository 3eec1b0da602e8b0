import { basename, join } from 'node:path';
import { app, type BrowserWindow, dialog, type OpenDialogOptions } from 'electron';
import type { FilePurpose } from '../../shared/bridge.ts';
import { isFolder } from '../hermes/files.ts';
import { findRoot } from '../hermes/homes.ts';
import { parseArguments } from './arguments.ts';

const ALL_FILES = { name: 'All files', extensions: ['*'] };

const DIALOGS: Record<FilePurpose, OpenDialogOptions> = {
  store: {
    title: 'Open a memory file',
    filters: [{ name: 'Memory files', extensions: ['db'] }, ALL_FILES],
  },
  import: { title: 'Import facts' },
  hermes: { title: 'Find the hermes program' },
  models: { title: 'Choose the folder of models' },
};

/** A dialog would open in Downloads, from where Linux shows no way into a hidden folder. */
function startingFolder(purpose: FilePurpose): string {
  const home = app.getPath('home');
  const root = findRoot(parseArguments(process.argv, process.defaultApp === true));
  const likely = {
    store: root,
    import: app.getPath('documents'),
    hermes: join(home, '.local', 'bin'),
    models: home,
  };
  return isFolder(likely[purpose]) ? likely[purpose] : home;
}

export async function chooseFile(window: BrowserWindow, purpose: FilePurpose): Promise<string | null> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    ...DIALOGS[purpose],
    defaultPath: startingFolder(purpose),
    // Hermes keeps its files in a hidden folder.
    properties: [purpose === 'models' ? 'openDirectory' : 'openFile', 'showHiddenFiles', 'dontAddToRecent'],
  });
  return filePaths[0] ?? null;
}

export async function chooseSavePath(window: BrowserWindow, suggestedName: string): Promise<string | null> {
  const { filePath } = await dialog.showSaveDialog(window, {
    defaultPath: join(app.getPath('documents'), basename(suggestedName)),
    properties: ['showOverwriteConfirmation', 'createDirectory', 'dontAddToRecent'],
  });
  return filePath || null;
}
