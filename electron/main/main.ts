import { join, resolve } from 'node:path';
import { app, type BrowserWindow, dialog } from 'electron';
import type { DesktopRequest } from '../../shared/bridge.ts';
import type { Start } from '../../shared/contract/stores.ts';
import type { Reply } from '../../shared/failure.ts';
import { ApiWorker } from '../api/worker-client.ts';
import type { EngineOptions } from '../engine/engine.ts';
import { requireLater } from '../platform/package-root.ts';
import { defaultStateFolder } from '../platform/state.ts';
import { CHANNELS } from '../preload/channels.ts';
import { parseArguments } from './arguments.ts';
import { serveWindow } from './ipc.ts';
import { launchUtilityProcess } from './launch-task.ts';
import { installMenus } from './menu.ts';
import { APP_URL, createSession, registerScheme, silence } from './session.ts';
import { createWindow } from './window.ts';

const startApi = (options: EngineOptions): ApiWorker =>
  new ApiWorker(options, { launcher: launchUtilityProcess });

function closeBeforeQuit(api: ApiWorker): void {
  app.once('will-quit', (event) => {
    event.preventDefault();
    void api.close().then(() => app.exit());
  });
}

async function openWindow(api: ApiWorker): Promise<BrowserWindow> {
  await app.whenReady();
  const window = createWindow(createSession());
  serveWindow(window, api);
  installMenus(window, (request) => ask(window, request));
  // It rejects if the user quits first.
  await window.loadURL(APP_URL).catch(() => {});
  return window;
}

function ask(window: BrowserWindow, request: DesktopRequest): void {
  window.webContents.send(CHANNELS.request, request);
}

/** The store that a launch with these options would have opened. */
async function storeFor(options: EngineOptions): Promise<string | null> {
  if (options.db) return options.db;
  if (!Object.values(options).some(Boolean)) return null;
  const api = startApi(options);
  const reply: Reply<Start> = JSON.parse((await api.call('stores.start', '{}')).json);
  await api.close();
  if (reply.ok) return reply.value.store;
  void dialog.showMessageBox({ type: 'error', message: reply.error.message });
  return null;
}

async function bringForward(opening: Promise<BrowserWindow>, options: EngineOptions): Promise<void> {
  const window = await opening;
  const path = await storeFor(options);
  if (window.isDestroyed()) return;
  if (path) ask(window, { type: 'open', path });
  if (window.isMinimized()) window.restore();
  window.focus();
}

function run(options: EngineOptions): void {
  registerScheme();
  app.on('session-created', silence);
  // The worker loads while Chromium starts.
  const api = startApi(options);
  closeBeforeQuit(api);
  const opening = openWindow(api);

  app.on('second-instance', (_event, _argv, _folder, theirs) =>
    bringForward(opening, theirs as EngineOptions),
  );
  app.on('open-file', (event, db) => {
    event.preventDefault();
    void bringForward(opening, { db });
  });
  app.on('window-all-closed', () => app.quit());
}

// The lock is kept in this folder, so there is one instance for each data folder.
const isGuard = process.argv.includes('--guard');
app.setPath('userData', join(resolve(defaultStateFolder()), isGuard ? 'electron-guard' : 'electron'));
const launchOptions = parseArguments(process.argv, process.defaultApp === true);
if (isGuard) requireLater('./dist/guard.cjs');
else if (app.requestSingleInstanceLock(launchOptions)) run(launchOptions);
else app.exit();
