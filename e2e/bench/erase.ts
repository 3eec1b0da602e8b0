// `npm run bench:erase`. Erases a word from a large state.db while the real Hermes writes to it.
import { statSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import type { Reach } from '../../electron/engine/trace/places-to-erase.ts';
import { TraceSession } from '../../electron/engine/trace/trace-session.ts';
import { readProfiles } from '../../electron/hermes/profile.ts';
import { fillChats, startChatWriter } from '../../electron/testing/chat-writer.ts';
import { scratchHome } from '../../electron/testing/hermes.ts';
import { removeScratchFolders, scratchFolder } from '../../electron/testing/scratch.ts';
import { exactIds } from '../../shared/trace.ts';
import { isolateEnvironment } from '../support/isolate-environment.ts';
import { range } from './speed/measure.ts';
import { Texts } from './speed/texts.ts';

async function timed<T>(title: string, run: () => Promise<T>): Promise<T> {
  const start = performance.now();
  const result = await run();
  console.log(`${title}: ${((performance.now() - start) / 1000).toFixed(1)} s`);
  return result;
}

isolateEnvironment(scratchFolder());
try {
  const [home, texts] = [scratchHome({}), new Texts(6)];
  const messages = range(Number(process.argv[2] ?? 39_000)).map((at) => ({
    session_id: `s${Math.floor(at / 100)}`,
    content: [
      ...range(20).map(() => texts.fact('en', texts.name(500))),
      at % 500 ? '' : 'It is quillfen',
    ].join('\n'),
  }));
  const path = fillChats(home, messages);
  const megabytes = Math.round(statSync(path).size / 2 ** 20);
  console.log(`${cpus().length} cores of ${cpus()[0]?.model}, load ${loadavg()[0]}; ${megabytes} MB`);

  const stopWriter = await startChatWriter(home, 200);
  const [session, scope] = [new TraceSession(['quillfen']), { profiles: readProfiles(home), stores: [] }];
  const places = await timed('Trace', () => session.find(scope));
  console.log(await timed('Erase', () => session.erase(exactIds(places), {} as Reach)));
  console.log((await timed('Receipt', () => session.receipt(scope))).places.map(({ state }) => state));
  const written = await stopWriter();
  console.log(written);
  if (written.dropped > 0) process.exitCode = 1;
} finally {
  removeScratchFolders();
}
