// `npm run bench:erase`. Erases a word from a large state.db beside a writer. docs/reference/forgetting.md has the figures.
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Reach } from '../../electron/engine/trace/places-to-erase.ts';
import { writeChats } from '../../electron/engine/trace/testing/chats.ts';
import { TraceSession } from '../../electron/engine/trace/trace-session.ts';
import { readProfiles } from '../../electron/hermes/profile.ts';
import { scratchHome } from '../../electron/testing/hermes.ts';
import { removeScratchFolders, scratchFolder } from '../../electron/testing/scratch.ts';
import { exactIds } from '../../shared/trace.ts';
import { isolateEnvironment } from '../support/isolate-environment.ts';
import { range } from './speed/measure.ts';
import { Texts } from './speed/texts.ts';

/** Writes five times a second, and gives up after 10 s as Hermes's gateway does. */
const WRITER = `
  const { parentPort, workerData } = require('node:worker_threads');
  const db = new (require('better-sqlite3'))(workerData, { timeout: 10000 });
  const insert = db.prepare("INSERT INTO messages (session_id, content) VALUES ('live', 'Still writing')");
  const seen = { writes: 0, dropped: 0, longestWaitMs: 0 };
  setInterval(() => {
    const start = performance.now();
    try { seen.writes += insert.run().changes; } catch { seen.dropped++; }
    seen.longestWaitMs = Math.max(seen.longestWaitMs, Math.round(performance.now() - start));
  }, 200);
  parentPort.on('message', () => parentPort.postMessage(seen));`;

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
  const path = writeChats(home, { messages });
  const megabytes = Math.round(statSync(path).size / 2 ** 20);
  console.log(`${cpus().length} cores of ${cpus()[0]?.model}, load ${loadavg()[0]}; ${megabytes} MB`);

  const writer = new Worker(WRITER, { eval: true, workerData: path, execArgv: [] });
  const [session, scope] = [new TraceSession(['quillfen']), { profiles: readProfiles(home), stores: [] }];
  const places = await timed('Trace', () => session.find(scope));
  console.log(await timed('Erase', () => session.erase(exactIds(places), {} as Reach)));
  console.log((await timed('Receipt', () => session.receipt(scope))).places.map(({ state }) => state));
  writer.postMessage('report');
  console.log(...(await once(writer, 'message')));
  await writer.terminate();
} finally {
  removeScratchFolders();
}
