import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchStoreFile } from '../../electron/sources/facts/store/testing/stores.ts';
import { builtCommand, runJson } from '../../electron/testing/command.ts';
import { HOLOGRAPHIC_CONFIG, scratchHome } from '../../electron/testing/hermes.ts';
import { agentAdds } from '../../electron/testing/lived-store.ts';
import type { Answer } from '../support/tools.ts';

it.skipIf(process.platform === 'win32')('tidies more chat stores than it may have descriptors', async () => {
  const home = scratchHome({
    'config.yaml': `${HOLOGRAPHIC_CONFIG}plugins:\n  hermes-memory-store:\n    scope: chat\n`,
  });
  const store = scratchStoreFile();
  await agentAdds(store, 'Nora lives in Ghent', 'Nora lives in Turin');
  mkdirSync(join(home, 'holographic-chats'));
  for (let chat = 0; chat < 150; chat++)
    copyFileSync(store, join(home, 'holographic-chats', `telegram-${chat}.db`));
  const command = ['sh', '-c', 'ulimit -n 64 && exec "$@"', 'sh', ...builtCommand];
  const { review, problems } = await runJson<Answer>(['--home', home, 'tidy'], { command });
  expect([review.filter(({ items }: Answer) => items === 1).length, problems]).toEqual([150, []]);
});
