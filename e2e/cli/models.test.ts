import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { EMBEDDER, RERANKER, TOKENIZER, WEIGHTS } from '../../electron/index/meaning/model-files.ts';
import { runCommand, runJson } from '../../electron/testing/command.ts';
import { writeFiles } from '../../electron/testing/hermes.ts';
import { lacksModels, testModels } from '../../electron/testing/needs.ts';
import { scratchFolder } from '../../electron/testing/scratch.ts';
import type { Answer } from '../support/tools.ts';

async function open(more: NodeJS.ProcessEnv = {}) {
  const folder = scratchFolder();
  const [db, env] = [
    ['--db', join(folder, 'memory.db')],
    { PALIMPSEST_DATA_DIR: join(folder, 'state'), ...more },
  ];
  const json = (...args: string[]) => runJson<Answer>([...db, ...args], { env });
  await json('add', 'Takes sertraline 50 mg every morning');
  return { json, run: (args: string[], input?: string) => runCommand([...db, ...args], { env, input }) };
}

it.skipIf(lacksModels())('takes models from a folder, searches with them and turns them off', async () => {
  const { json, run } = await open();
  expect(await json('models', 'install', '--from', testModels)).toMatchObject({
    preview: true,
    installed: false,
  });
  expect(await json('search', 'Medikament')).toMatchObject({ total: 0 });
  expect(await json('models', 'install', '--from', testModels, '--yes')).toMatchObject({
    installed: true,
    working: true,
  });

  expect((await run(['search', 'Medikament'])).stdout).toContain('[by meaning] Takes sertraline');
  expect(await json('search', 'Medikament', '--words')).toMatchObject({ total: 0 });
  const call = { tool: 'fact_store', args: { action: 'search', query: 'Medikament', explain: true } };
  expect(JSON.parse((await run(['call'], JSON.stringify(call))).stdout)).toMatchObject({
    results: [{ fact_id: 1, by_meaning: true, why: { kind: 'meaning' } }],
  });

  expect(await json('models', 'remove', '--yes')).toMatchObject({ installed: false, working: false });
  expect(existsSync(join(testModels, EMBEDDER, TOKENIZER))).toBe(true);
});

it('searches by words, and says why, when the models are damaged or missing', async () => {
  const models = scratchFolder();
  const paths = [`${EMBEDDER}/${TOKENIZER}`, `${EMBEDDER}/${WEIGHTS[0]}`, `${RERANKER}/${WEIGHTS[0]}`];
  writeFiles(models, Object.fromEntries(paths.map((path) => [path, 'not a model'])));
  const { json, run } = await open({ PALIMPSEST_MODELS: models });
  expect(await run(['search', 'sertraline'])).toEqual({
    code: 0,
    stdout: expect.stringContaining('1 match'),
    stderr: expect.stringMatching(/word matches only.*cannot be loaded/),
  });
  expect(await json('models', 'status')).toMatchObject({ installed: true, working: false });
  rmSync(models, { recursive: true });
  expect((await run(['search', 'sertraline'])).stderr).toMatch(/word matches only. There is no folder/);
});
