import { join } from 'node:path';
import { app, BrowserWindow, dialog, nativeTheme, type Session, screen } from 'electron';
import { toFailureData } from '../../shared/failure.ts';
import { packageRoot } from '../platform/package-root.ts';
import { State } from '../platform/state.ts';
import { APP_URL } from './session.ts';
import { MIN_SIZE, placeWindow, windowFile } from './window-state.ts';

const MAX_RELOADS = 3;

/** A data folder that cannot be used costs the window its place, and must not keep it from opening. */
function ifPossible<T>(use: (state: State) => T): T | undefined {
  try {
    return use(new State());
  } catch (error) {
    console.error(`palimpsest: the window's place is not kept: ${toFailureData(error).message}`);
    return undefined;
  }
}

function rememberPlace(window: BrowserWindow): void {
  ifPossible((state) =>
    state.update(windowFile, (data) => {
      data.bounds = window.getNormalBounds();
      data.maximized = window.isMaximized();
    }),
  );
}

function reloadAfterCrash(window: BrowserWindow): void {
  let reloads = 0;
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'clean-exit' || window.isDestroyed()) return;
    if (++reloads <= MAX_RELOADS) return void setImmediate(() => window.reload());
    dialog.showErrorBox('Palimpsest must close', 'Its window keeps crashing. Every saved edit is kept.');
    app.quit();
  });
}

/** The page objects to being closed or reloaded while it has a draft, and Electron leaves the asking to us. */
function askBeforeLosingDraft(window: BrowserWindow): void {
  window.webContents.on('will-prevent-unload', (event) => {
    const choice = dialog.showMessageBoxSync(window, {
      type: 'warning',
      message: 'Your draft is not saved.',
      buttons: ['Keep editing', 'Discard it'],
      defaultId: 0,
      cancelId: 0,
    });
    // This overrules the page's objection.
    if (choice === 1) event.preventDefault();
  });
}

export function createWindow(session: Session): BrowserWindow {
  const saved = ifPossible((state) => state.read(windowFile));
  const areas = screen.getAllDisplays().map((display) => display.workArea);
  const window = new BrowserWindow({
    ...placeWindow(saved?.bounds, screen.getPrimaryDisplay().workArea, areas),
    minWidth: MIN_SIZE.width,
    minHeight: MIN_SIZE.height,
    title: app.name,
    icon: join(packageRoot, 'resources', 'icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#0f1013' : '#f3f3f5',
    webPreferences: {
      session,
      preload: join(packageRoot, 'dist', 'preload.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
      devTools: !app.isPackaged,
    },
  });
  if (saved?.maximized) window.maximize();
  window.on('close', () => rememberPlace(window));

  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  window.webContents.on('will-navigate', (event, url) => {
    if (url !== APP_URL) event.preventDefault();
  });
  reloadAfterCrash(window);
  askBeforeLosingDraft(window);
  return window;
}
