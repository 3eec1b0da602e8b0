import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge, DesktopRequest } from '../../shared/bridge.ts';
import type { AppEvent } from '../../shared/contract/index.ts';
import { fromReply, type Reply } from '../../shared/failure.ts';
import { CHANNELS } from './channels.ts';

const ask = async <T>(channel: string, ...args: unknown[]): Promise<Reply<T>> =>
  JSON.parse(await ipcRenderer.invoke(channel, ...args));

/** Messages that come before the page listens are kept for it. Electron's event object never reaches it. */
function subscription<Message>(channel: string): (listener: (message: Message) => void) => () => void {
  const listeners = new Set<(message: Message) => void>();
  const early: Message[] = [];
  ipcRenderer.on(channel, (_event, message: Message) => {
    if (listeners.size === 0) early.push(message);
    for (const listener of listeners) listener(message);
  });
  return (listener) => {
    listeners.add(listener);
    for (const message of early.splice(0)) listener(message);
    return () => void listeners.delete(listener);
  };
}

const callForText = (name: string, input: unknown): Promise<string> =>
  ipcRenderer.invoke(CHANNELS.call, name, JSON.stringify(input ?? {}));

const bridge: Bridge = {
  call: (name, input) => callForText(name, input).then(JSON.parse),
  callForText,
  onEvent: subscription<AppEvent>(CHANNELS.event),
  desktop: {
    chooseFile: (purpose) => ask<string | null>(CHANNELS.chooseFile, purpose).then(fromReply),
    chooseSavePath: (name) => ask<string | null>(CHANNELS.chooseSavePath, name).then(fromReply),
    // Before Electron 29 there is no webUtils, and a File has its path.
    pathOf: (file) => (webUtils ? webUtils.getPathForFile(file as File) : (file as { path: string }).path),
    copy: async (text) => void fromReply(await ask(CHANNELS.copy, text)),
    onRequest: subscription<DesktopRequest>(CHANNELS.request),
  },
};

contextBridge.exposeInMainWorld('palimpsest', bridge);
