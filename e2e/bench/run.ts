// `npm run bench -- [--keep FOLDER] [--only engine|window|command|inbox|baselines] [--electron] [SIZE...]`
// docs/performance.md has the method.

import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { lacksHermes } from '../../electron/testing/needs.ts';
import { removeScratchFolders, scratchFolder } from '../../electron/testing/scratch.ts';
import { chromiumOptions, lacksChromium } from '../support/browser.ts';
import buildFirst from '../support/build-first.ts';
import { launchElectron, launchServed } from '../support/hosts.ts';
import { isolateEnvironment } from '../support/isolate-environment.ts';
import { hermesBaseline, sqlBaseline } from './speed/baselines.ts';
import { buildStore } from './speed/build-store.ts';
import { type Figures, median, range } from './speed/measure.ts';
import { oneShotFigures } from './speed/one-shot.ts';
import { report } from './speed/report.ts';
import { type Launcher, launchTime, smoothness } from './speed/window.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { keep: { type: 'string' }, only: { type: 'string' }, electron: { type: 'boolean' } },
});
const sizes = positionals.length > 0 ? positionals.map(Number) : [1_000, 10_000, 100_000];
const wanted = (part: string): boolean => (values.only ?? part) === part;
const originals = values.keep ?? scratchFolder();
mkdirSync(originals, { recursive: true });
isolateEnvironment(scratchFolder());

/** A copy, since the benchmark writes and forgets. */
async function storeOf(size: number): Promise<string> {
  const [original, copy] = [originals, scratchFolder()].map((folder) => join(folder, `${size}.db`)) as [
    string,
    string,
  ];
  if (!existsSync(original)) {
    console.error(`Building ${size} facts`);
    await buildStore(`${original}.part`, size);
    renameSync(`${original}.part`, original);
  }
  copyFileSync(original, copy);
  return copy;
}

const runAlone = (script: string, store: string): Figures =>
  JSON.parse(execFileSync(process.execPath, [join(import.meta.dirname, 'speed', script), store]).toString());

function inboxFigures(store: string): Figures {
  const runs = range(3).map(() => runAlone('inbox.ts', store));
  const medianOf = (figure: string): number => median(runs.map((run) => Number(run[figure])));
  return { inbox: medianOf('inbox'), inboxReady: medianOf('inboxReady'), inboxAlone: medianOf('inboxAlone') };
}

async function windowFigures(store: string, size: number): Promise<Figures> {
  if (!values.electron && lacksChromium()) return {};
  const browser = values.electron ? undefined : await chromium.launch(chromiumOptions);
  const launch: Launcher = (path) => {
    const how = { args: [`--db=${path}`], env: {} };
    return browser ? launchServed(browser, how) : launchElectron(how);
  };
  const figures = {
    emptyLaunch: await launchTime(launch, await storeOf(0)),
    launch: await launchTime(launch, store),
    ...(await smoothness(launch, store, 2_000 + size / 2)),
  };
  await browser?.close();
  return figures;
}

buildFirst();
const bySize = new Map<number, Figures>();
try {
  for (const size of sizes) {
    const store = await storeOf(size);
    console.error(`Measuring ${size} facts`);
    bySize.set(size, {
      megabytes: statSync(store).size / 2 ** 20,
      ...(wanted('window') && (await windowFigures(store, size))),
      ...(wanted('baselines') && (await sqlBaseline(store))),
      ...(wanted('command') && (await oneShotFigures(store))),
      ...(wanted('inbox') && inboxFigures(store)),
      ...(wanted('engine') && runAlone('engine.ts', store)),
      // Last, as it writes the way that the old provider does.
      ...(wanted('baselines') && !lacksHermes() && hermesBaseline(store)),
    });
  }
} finally {
  removeScratchFolders();
}
const machine = `${cpus().length} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(`${machine}, Node ${process.version}\n\n${report(bySize)}`);
