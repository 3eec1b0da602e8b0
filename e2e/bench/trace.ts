// `npm run bench:trace`. Times a trace that finds nothing, and so reads every byte. docs/performance.md has the figures.
import { readFileSync, statSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { TRACE_LIMITS } from '../../electron/engine/trace/limits.ts';
import { sweep } from '../../electron/engine/trace/sweep.ts';
import { zipOf } from '../../electron/engine/trace/testing/zip.ts';
import { factStoreCall, writeStateDb } from '../../electron/hermes/testing/state-db.ts';
import { scratchHome } from '../../electron/testing/hermes.ts';
import { removeScratchFolders, scratchFolder } from '../../electron/testing/scratch.ts';
import { isolateEnvironment } from '../support/isolate-environment.ts';
import { buildStore } from './speed/build-store.ts';
import { median, range } from './speed/measure.ts';
import { LANGUAGES, Texts } from './speed/texts.ts';

isolateEnvironment(scratchFolder());
const texts = new Texts(6);
const sentence = (at: number): string =>
  texts.fact(LANGUAGES[at % LANGUAGES.length] ?? 'en', texts.name(500));

async function measure(
  title: string,
  root: string,
  file: string,
  sought = ['Locker word is quillfen'],
): Promise<void> {
  const input = { texts: sought, roots: { homes: [root], stores: [] }, limits: TRACE_LIMITS };
  // CPU time, which other work on the machine disturbs far less than it does the clock.
  const times: number[] = [];
  while (times.length < 3) {
    const before = process.cpuUsage();
    const places = await sweep(input, {});
    const { user, system } = process.cpuUsage(before);
    if (places.some(({ found, why }) => found || why)) throw new Error(`${title} was not read to its end.`);
    times.push((user + system) / 1000);
  }
  const megabytes = Math.round(statSync(join(root, file)).size / 2 ** 20);
  console.log(`| ${title} | ${megabytes} MB | ${(median(times) / 1000).toFixed(1)} s |`);
}

try {
  console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}`);
  const withStore = scratchHome({});
  await buildStore(join(withStore, 'memory_store.db'), 10_000);
  await measure('A store of 10,000 facts', withStore, 'memory_store.db');

  const withMessages = scratchHome({});
  const messages = range(100_000).map((at) => ({
    session_id: `s${Math.floor(at / 100)}`,
    content: range(4)
      .map(() => sentence(at))
      .join('\n'),
    tool_calls: at % 5 ? null : factStoreCall({ content: sentence(at) }),
  }));
  writeStateDb(withMessages, [], messages);
  await measure('A state.db of 100,000 messages', withMessages, 'state.db');
  const many = range(10_000).map((at) => `${sentence(at)} ${at} quillfen ${sentence(at)}`);
  await measure('The same, for 10,000 texts at once', withMessages, 'state.db', many);

  const zip = zipOf({ 'state.db': readFileSync(join(withMessages, 'state.db')) });
  await measure('A zip of that state.db', scratchHome({ 'backups/a.zip': zip }), 'backups/a.zip');
  const lines = messages.map((message) => JSON.stringify(message)).join('\n');
  await measure(
    'Those messages as JSON lines',
    scratchHome({ 'sessions/a.jsonl': lines }),
    'sessions/a.jsonl',
  );
} finally {
  removeScratchFolders();
}
