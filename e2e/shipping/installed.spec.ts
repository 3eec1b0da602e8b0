import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import {
  type CommandOptions,
  projectRoot,
  runCommand,
  runJson,
  startServing,
} from '../../electron/testing/command.ts';
import { removeScratchFolders, scratchFolder } from '../../electron/testing/scratch.ts';

// As a user's shell has it: the system's Node, and not what npm sets up for this checkout's scripts.
const userEnv: NodeJS.ProcessEnv = {
  ...process.env,
  ...Object.fromEntries(
    Object.keys(process.env).flatMap((name) =>
      /^(npm_|NODE$|ELECTRON_|FORCE_COLOR)/.test(name) ? [[name, undefined]] : [],
    ),
  ),
  PATH: process.env.PATH?.split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter),
};

const run = (cwd: string, program: string, ...args: string[]): string =>
  execFileSync(program, args, { cwd, env: userEnv, encoding: 'utf8', stdio: 'pipe' }).trim();

function installed(program: string): CommandOptions {
  const cwd = scratchFolder();
  const homes = { HOME: cwd, HERMES_HOME: join(cwd, 'hermes'), PALIMPSEST_DATA_DIR: join(cwd, 'state') };
  return { command: [program], cwd, env: { ...userEnv, ...homes } };
}

function newProject(...packages: string[]): string {
  const project = scratchFolder();
  writeFileSync(join(project, 'package.json'), '{}');
  run(project, 'npm', 'install', ...packages);
  return project;
}

/** Touches each thing that must have been shipped: SQLite, the dictionaries, a task, the lock, the page, the worker. */
async function expectWorking(options: CommandOptions): Promise<void> {
  const store = ['--db', 'my memory.db'];
  const added = await runJson([...store, 'add', 'The order service runs on MariaDB'], options);
  await runJson([...store, 'add', '订单服务部署在上海的机房'], options);
  for (const query of ['running services', '机房']) {
    const { results } = await runJson<{ results: unknown[] }>([...store, 'search', query], options);
    expect(results).toHaveLength(1);
  }
  await runJson([...store, 'forget', String(added.fact_id), '--yes'], options);
  expect(readFileSync(join(options.cwd ?? '', 'my memory.db')).includes('MariaDB')).toBe(false);

  await runJson(['notes', 'add', 'Answers are kept short', '--scope', 'core'], options);
  expect(await runJson(['notes', 'list'], options)).toMatchObject({
    entries: [{ text: 'Answers are kept short' }],
  });

  const served = await startServing([...store, 'serve'], options);
  const page = await fetch(`${served.origin}/app.js`);
  const headers = { authorization: `Bearer ${served.token}` };
  const start = await (await fetch(`${served.origin}/api/stores.start`, { method: 'POST', headers })).json();
  expect((await served.stop()).code).toBe(0);
  expect(page.status).toBe(200);
  expect(start).toMatchObject({ ok: true, value: { store: expect.stringContaining('my memory.db') } });
}

let tarball: string;
test.beforeAll(() => {
  console.log(`The system's Node is ${run(projectRoot, 'node', '--version')}.`);
  const folder = scratchFolder();
  const name = run(projectRoot, 'npm', 'pack', '--silent', '--pack-destination', folder);
  tarball = join(folder, name.split('\n').at(-1) ?? '');
});
test.afterAll(removeScratchFolders);

test.describe('the tarball, installed globally with no install scripts', () => {
  let options: CommandOptions;
  test.beforeAll(() => {
    const prefix = scratchFolder();
    run(prefix, 'npm', 'install', '--global', '--prefix', prefix, '--ignore-scripts', tarball);
    options = installed(join(prefix, 'bin', 'palimpsest'));
  });

  test('works', () => expectWorking(options));

  test('passes on its input, its exit code and even SIGKILL', async () => {
    const line = { tool: 'fact_store', args: { action: 'add', content: 'Nora dislikes early meetings' } };
    const called = await runCommand(['--db', 'piped.db', 'call'], {
      ...options,
      input: JSON.stringify(line),
    });
    expect(JSON.parse(called.stdout)).toMatchObject({ fact_id: 1 });
    expect((await runCommand(['--no-such-option'], options)).code).toBe(2);

    const served = await startServing(['serve'], options);
    await served.stop('SIGKILL');
    await expect(fetch(served.origin)).rejects.toThrow();
  });

  test("serves instead when Electron's binary cannot be downloaded", async () => {
    let asked = 0;
    const mirror = createServer((_request, response) => {
      asked++;
      response.writeHead(404).end();
    });
    await once(mirror.listen(0, '127.0.0.1'), 'listening');
    const env = {
      ...options.env,
      DISPLAY: 'unused',
      ELECTRON_MIRROR: `http://127.0.0.1:${(mirror.address() as AddressInfo).port}/`,
      electron_config_cache: scratchFolder(),
    };
    const served = await startServing([], { ...options, env }).finally(() => mirror.close());
    expect((await served.stop()).stderr).toContain('could not be downloaded');
    expect(asked).toBeGreaterThan(0);
  });
});

test('the libraries load by import and by require, with their types', () => {
  const project = newProject(tarball, '@langchain/core@1');
  const use = `
    const memory = createConversationMemory({ window: 1 });
    const history = new ConversationChatHistory(memory, { agent: 'a', connectionId: '1' });
    history.addUserMessage('hello').then(() => history.getMessages())
      .then(([message]) => console.log(message instanceof HumanMessage, message?.content));`;
  const imports = `
    import { HumanMessage } from '@langchain/core/messages';
    import { createConversationMemory } from 'palimpsest/conversations';
    import { ConversationChatHistory } from 'palimpsest/langchain';`;
  const misuse = `// @ts-expect-error\n() => createConversationMemory({ window: 'one' });`;
  for (const file of ['use.mts', 'use.cts'])
    writeFileSync(join(project, file), `${imports}${use}\n${misuse}`);

  const tsc = [join(projectRoot, 'node_modules/typescript/bin/tsc'), '--strict', '--skipLibCheck'];
  run(project, process.execPath, ...tsc, '--module', 'node16', 'use.mts', 'use.cts');
  for (const file of ['use.mjs', 'use.cjs']) expect(run(project, 'node', file)).toBe('true hello');
});

test('the last commit installs from a git URL and works', async () => {
  const project = newProject(`git+${pathToFileURL(projectRoot)}`);
  await expectWorking(installed(join(project, 'node_modules', '.bin', 'palimpsest')));
  // LangChain is optional, and was not asked for.
  const loaded = run(
    project,
    'node',
    '-p',
    "typeof require('palimpsest/conversations').createConversationMemory",
  );
  expect(loaded).toBe('function');
});
