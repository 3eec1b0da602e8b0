// `node e2e/released/record.ts PATH/TO/dist/palimpsest.cjs` records what that build offers and writes.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { runJson, startServing } from '../../electron/testing/command.ts';
import { HOLOGRAPHIC_CONFIG, writeFiles } from '../../electron/testing/hermes.ts';
import { startRedis } from '../../electron/testing/redis.ts';
import { removeScratchFolders, scratchFolder } from '../../electron/testing/scratch.ts';
import { isolateEnvironment } from '../support/isolate-environment.ts';
import { DATA, PLACEHOLDER, relocate } from './data.ts';
import { routeCaller } from './routes.ts';
import { readSurface, recordSurface } from './surface.ts';

const command = [process.execPath, process.argv[2] ?? ''];

async function writeData(folder: string): Promise<void> {
  isolateEnvironment(folder);
  writeFiles(folder, { 'hermes/config.yaml': HOLOGRAPHIC_CONFIG });
  const run = (...args: string[]) => runJson(args, { command });
  for (const text of [
    'Nora lives in Ghent',
    'Nora lives in Turin',
    'Billing uses Redis',
    'The gate word is quillfen',
  ])
    await run('add', text, '--valid-from', '2025-01-01');
  await run('change', '3', 'Billing uses Valkey', '--valid-from', '2025-09-01');
  cpSync(join(folder, 'hermes', 'memory_store.db'), join(folder, 'before-forget.db'));
  await run('forget', '4', '--yes');
  await run('notes', 'add', 'Keeps bees', '--scope', 'core');
  await run('notes', 'limits', '--session', '321');
  for (const format of ['json', 'md'])
    await run('export', '--format', format, '--output', join(folder, `export.${format}`));

  const served = await startServing(['serve'], { command });
  const [call, store] = [routeCaller(served), join(folder, 'hermes', 'memory_store.db')];
  const [{ kind, facts }] = (await call('review.inbox', { store })).entries;
  await call('review.dismiss', { store, items: [{ kind, facts }], dismissed: true });
  await call('review.looked', { store, at: '2026-01-02 03:04:05' });
  await call('setup.decline', { profiles: ['default'] });
  await served.stop();
}

isolateEnvironment(scratchFolder());
const redis = await startRedis();
recordSurface(await readSurface(redis.url, command).finally(() => redis.stop()));

const folder = scratchFolder();
await writeData(folder);
relocate(folder, folder, PLACEHOLDER);
rmSync(DATA, { recursive: true, force: true });
cpSync(folder, DATA, { recursive: true, filter: (path) => !path.endsWith('.lock') });
removeScratchFolders();
