import { type BrowserWindow, clipboard, ipcMain } from 'electron';
import { z } from 'zod';
import { FILE_PURPOSES } from '../../shared/bridge.ts';
import { name, text } from '../../shared/contract/call.ts';
import { toFailureData, toReply } from '../../shared/failure.ts';
import { LIMITS } from '../../shared/limits.ts';
import { parseInput } from '../../shared/parse-input.ts';
import type { ApiWorker } from '../api/worker-client.ts';
import { refusal, toAnswer } from '../api/worker-messages.ts';
import { CHANNELS } from '../preload/channels.ts';
import { chooseFile, chooseSavePath } from './dialogs.ts';
import { APP_URL } from './session.ts';

const STRANGER = refusal('not_allowed', 'Palimpsest answers only its own window.');

/** Answers the window's top frame and no other sender. Every answer is a `Reply` as JSON text. */
export function serveWindow(window: BrowserWindow, api: ApiWorker): void {
  const contents = window.webContents;

  function handle<Args extends unknown[]>(
    channel: string,
    schema: z.ZodType<Args>,
    answer: (...args: Args) => Promise<string>,
  ): void {
    ipcMain.handle(channel, async ({ sender, senderFrame }, ...args) => {
      const own = sender === contents && senderFrame?.parent === null && senderFrame.url.startsWith(APP_URL);
      if (!own) return STRANGER.json;
      try {
        return await answer(...parseInput(schema, args));
      } catch (error) {
        return toAnswer({ ok: false, error: toFailureData(error) }).json;
      }
    });
  }
  const asJson = async (work: () => unknown): Promise<string> => toAnswer(await toReply(work)).json;

  handle(CHANNELS.call, z.tuple([name, z.string()]), async (call, json) => (await api.call(call, json)).json);
  handle(CHANNELS.chooseFile, z.tuple([z.enum(FILE_PURPOSES)]), (purpose) =>
    asJson(() => chooseFile(window, purpose)),
  );
  handle(CHANNELS.chooseSavePath, z.tuple([name]), (file) => asJson(() => chooseSavePath(window, file)));
  handle(CHANNELS.copy, z.tuple([text(LIMITS.requestBytes)]), (copied) =>
    asJson(() => clipboard.writeText(copied)),
  );

  api.onEvent((event) => {
    if (!contents.isDestroyed()) contents.send(CHANNELS.event, event);
  });
}
