import { mkdirSync, mkdtempSync, realpathSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { SAMPLE_FILES } from '../../resources/sample-files.ts';
import { State } from '../platform/state.ts';
import { writeSampleChats } from './chats/sample-chats.ts';
import type { Engine } from './engine.ts';
import { buildSampleStore } from './sample-store.ts';

const DAY_MS = 86_400_000;

/** Makes a whole Hermes home in a scratch folder, which goes when the engine closes. Returns its store. */
export async function makeSample(engine: Engine): Promise<string> {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'palimpsest-sample-')));
  // Outside the home, where a trace would meet our own files.
  const state = new State(mkdtempSync(join(tmpdir(), 'palimpsest-state-')));
  engine.onClose(async () => {
    await engine.pool.close();
    for (const folder of [home, state.folder]) rmSync(folder, { recursive: true, force: true });
  });
  for (const [name, { text, ago }] of Object.entries(SAMPLE_FILES)) {
    const [path, written] = [join(home, name), new Date(Date.now() - ago * DAY_MS)];
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    utimesSync(path, written, written);
  }
  const path = join(home, 'sample.db');
  await buildSampleStore(path);
  writeSampleChats(home, path);
  engine.sampleHome = home;
  engine.sampleState = state;
  return path;
}
