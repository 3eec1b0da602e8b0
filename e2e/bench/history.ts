// `npm run bench:history`. Times history that is rebuilt from 100,000 messages. docs/performance.md has the figures.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { createApi } from '../../electron/api/api.ts';
import { Engine } from '../../electron/engine/engine.ts';
import {
  adds,
  type Call,
  ChatLog,
  promptWith,
  removes,
  replaces,
} from '../../electron/engine/history/testing/chat-log.ts';
import { stateDbPath } from '../../electron/hermes/state-db.ts';
import {
  HOLOGRAPHIC_CONFIG,
  notesText,
  runProvider,
  scratchHome,
  writeFiles,
} from '../../electron/testing/hermes.ts';
import { lacksHermes } from '../../electron/testing/needs.ts';
import { removeScratchFolders, scratchFolder } from '../../electron/testing/scratch.ts';
import { fromReply } from '../../shared/failure.ts';
import { isolateEnvironment } from '../support/isolate-environment.ts';
import { range } from './speed/measure.ts';
import { Texts } from './speed/texts.ts';

/** Each chat has 22 turns and 3 writes, which makes 50 messages. */
const [CHATS, TURNS, MOST_NOTES] = [2_000, 22, 25];
const CHAT_EVERY_MS = 4 * 3_600_000;

function buildHome(): string {
  const home = scratchHome({ 'config.yaml': HOLOGRAPHIC_CONFIG });
  const texts = new Texts(13);
  const sentence = (): string => texts.fact('en', texts.name(500));
  const preamble = range(250).map(sentence).join(' ');
  const log = new ChatLog(home);
  const [notes, facts]: [string[], string[]] = [[], []];
  function writes(chat: number): Call[] {
    const [note, reworded, fact] = [`[${chat}a]`, `[${chat}b]`, `[${chat}c]`].map(
      (key) => `${key} ${sentence()}`,
    ) as [string, string, string];
    const old = notes.length < MOST_NOTES ? undefined : notes.shift();
    const calls = [
      adds(note),
      old && chat % 2 ? removes(old) : replaces(note, reworded),
      [
        'fact_store',
        { action: 'add', content: fact },
        { fact_id: facts.push(fact), status: 'added' },
      ] as Call,
    ];
    // Every other note that goes is taken out between two chats, as by an editor.
    notes.push(old && chat % 2 ? note : reworded);
    return calls;
  }
  log.db.transaction(() => {
    for (const chat of range(CHATS)) {
      const at = Date.now() - (CHATS - chat) * CHAT_EVERY_MS;
      log.begin(`s${chat}`, at, promptWith({ 'MEMORY.md': notes }, preamble));
      for (const turn of range(TURNS))
        log.turn(`s${chat}`, at + 60_000 * turn, turn === 5 ? writes(chat) : [], [
          sentence(),
          range(12).map(sentence).join(' '),
        ]);
    }
  })();
  log.db.close();
  writeFiles(home, { 'memories/MEMORY.md': notesText(...notes) });
  if (lacksHermes()) return home;
  // The bundled provider makes its own store. Adding 2,000 facts through it would take minutes.
  runProvider(home, { action: 'list' });
  const store = new Database(join(home, 'memory_store.db'));
  const insert = store.prepare('INSERT INTO facts (content) VALUES (?)');
  store.transaction(() => facts.map((fact) => insert.run(fact)))();
  store.close();
  return home;
}

async function timed(title: string, work: () => Promise<unknown>): Promise<void> {
  const [started, cpu] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpu);
  console.log(
    `| ${title} | ${Math.round(performance.now() - started)} ms | ${Math.round((user + system) / 1000)} ms |`,
  );
}

async function measure(home: string): Promise<void> {
  let announce = (): void => {};
  const engine = new Engine({ home }, ({ type }) => type === 'stores.changed' && announce());
  const named = { store: join(home, 'memory_store.db'), profile: 'default' };
  const dispatch = createApi(engine);
  const call = async (name: string, input = {}): Promise<unknown> =>
    fromReply(await dispatch(name, { ...named, ...input }));
  const memory = engine.memory(named);
  console.log('| | Clock | CPU |\n|---|---|---|');
  await timed('First rows', () => call('memory.page', { query: {}, limit: 60 }));
  if (memory.history.entries.length > 0) throw new Error('The first rows waited for the chats.');
  const before = process.memoryUsage.rss();
  await timed('History ready', () => call('memory.activity', { clock: 'held' }));
  const grown = process.resourceUsage().maxRSS * 1024 - before;
  await timed('What changed', () => call('review.changes'));

  const log = new ChatLog(home);
  const alive = setInterval(() => {}, 1_000);
  log.turn(`s${CHATS - 1}`, Date.now(), [adds('Plays the theremin'), removes('theremin')]);
  await timed(
    'A new turn is announced',
    () =>
      new Promise<void>((resolve) => {
        announce = resolve;
      }),
  );
  clearInterval(alive);
  const { entries } = memory.history;
  if (!entries.some(({ line }) => line[0]?.text === 'Plays the theremin'))
    throw new Error('The turn was missed.');
  const messages = log.db.prepare('SELECT count(*) FROM messages').pluck().get();
  const megabytes = (bytes: number): string => `${Math.round(bytes / 2 ** 20)} MB`;
  console.log(
    `${messages} messages in ${megabytes(statSync(stateDbPath(home)).size)} gave ${entries.length} entries.`,
  );
  console.log(`At its peak, the process was ${megabytes(grown)} larger than with the first rows.`);
  log.db.close();

  console.log('\n| Chats | Clock | CPU |\n|---|---|---|');
  const ref = memory.documents[0]?.all[0]?.ref;
  await timed('The first 50 chats', () => call('chats.list'));
  await timed('One chat', () => call('chats.show', { id: 's1000' }));
  await timed('A search that finds nothing', () => call('chats.list', { words: 'xyzzy' }));
  await timed('Who was given a note, the first time', () => call('chats.usage', { ref }));
  await timed('The same again', () => call('chats.usage', { ref }));
  await engine.close();
}

isolateEnvironment(scratchFolder());
try {
  const [, script = '', home] = process.argv;
  if (home) await measure(home);
  else {
    console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}`);
    // In a process of its own, so that building the home counts towards neither its memory nor its warm code.
    process.exitCode = spawnSync(process.execPath, [script, buildHome()], { stdio: 'inherit' }).status ?? 1;
  }
} finally {
  removeScratchFolders();
}
