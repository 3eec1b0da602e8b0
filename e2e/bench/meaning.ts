// npm run bench:meaning [-- ENTRIES]: how fast search by meaning is, and the RAM of the models' process.
// PALIMPSEST_MODELS, or else PALIMPSEST_TEST_MODELS, names the models. Build first.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Engine } from '../../electron/engine/engine.ts';
import { addedByMeaning, searchEntries } from '../../electron/engine/search/by-meaning.ts';
import { retrieve } from '../../electron/engine/search/retrieve.ts';
import { add } from '../../electron/sources/facts/store/index.ts';
import { testModels } from '../../electron/testing/needs.ts';
import { removeScratchFolders, scratchFolder } from '../../electron/testing/scratch.ts';
import { isolateEnvironment } from '../support/isolate-environment.ts';
import { median, percentile, range, time, timeEach } from './speed/measure.ts';
import { LANGUAGES, Texts } from './speed/texts.ts';

const entries = Number(process.argv[2] ?? 10_000);
const models = process.env.PALIMPSEST_MODELS || testModels;
const folder = scratchFolder();
isolateEnvironment(folder);
process.env.PALIMPSEST_MODELS = models;

const texts = new Texts(1);
const fact = (at: number): string =>
  texts.fact(LANGUAGES[at % LANGUAGES.length] ?? 'en', texts.name(entries / 10));
const searches = range(30).map((at) => fact(at).slice(0, 40));

function megabytesOfModels(): number {
  const lines = execFileSync('ps', ['-A', '-o', 'ppid=,rss=,args='], { encoding: 'utf8' }).split('\n');
  const own = lines
    .map((line) => line.trim().split(/\s+/))
    .find(([parent, ...rest]) => Number(parent) === process.pid && rest.at(-1)?.endsWith('models.cjs'));
  return (Number(own?.[1]) * 1024) / 1e6;
}

const print = (label: string, figure: string): void => console.log(label.padEnd(52), figure);

async function printTimes(
  label: string,
  search: (text: string) => unknown,
  some = searches,
): Promise<number> {
  const times = await timeEach(some, search);
  print(`${label}, p50 / p95`, `${median(times).toFixed(0)} / ${percentile(times, 0.95).toFixed(0)} ms`);
  return percentile(times, 0.95);
}

const engine = new Engine({ db: join(folder, 'memory.db') });
try {
  await engine
    .facts(engine.selectedStore(), true)
    .write((tx) => range(entries).map((at) => add(tx, { content: fact(at) })));
  const memory = engine.memory();
  const { meaning } = memory;
  if (!meaning) throw new Error('PALIMPSEST_MODELS does not name a folder with the models.');
  const inWindow = (search: string): unknown => addedByMeaning(memory, { search }, { typing: true });
  await retrieve(memory, { search: 'index' });
  const load = async (): Promise<unknown> => [
    await meaning.models.embed(['a']),
    await meaning.models.rerank('a', ['a']),
  ];
  print('Starting the process and loading both models', `${(await time(load)).toFixed(0)} ms`);

  const embedding = time(async () => (await meaning.vectors()).complete());
  await printTimes('Window, while vectors are made', inWindow, searches.slice(0, 10));
  const took = await embedding;
  print(`Vectors of ${(await meaning.vectors()).size} entries`, `${(took / 1_000).toFixed(1)} s`);
  const slowest = Math.max(
    await printTimes('Window, results by meaning', inWindow),
    await printTimes('Tools, words and meaning reranked', (search) =>
      searchEntries(memory, { search }, { limit: 10 }),
    ),
  );
  const megabytes = megabytesOfModels();
  print("The models' process, resident", `${megabytes.toFixed(0)} MB`);
  console.log(`${slowest <= 300 ? 'Met' : 'MISSED'}: results by meaning within 300 ms`);
  console.log(`${megabytes < 900 ? 'Met' : 'MISSED'}: the models' process under 900 MB`);
} finally {
  await engine.close();
  removeScratchFolders();
}
