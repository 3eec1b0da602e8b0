import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, globSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chromium, expect, type Page, test } from '@playwright/test';
import { startAgentLoop } from '../../electron/testing/agent-loop.ts';
import { projectRoot, runJson } from '../../electron/testing/command.ts';
import { HOLOGRAPHIC_CONFIG, writeFiles } from '../../electron/testing/hermes.ts';
import { lacksHermes, lacksModels, testModels } from '../../electron/testing/needs.ts';
import { removeScratchFolders, scratchFolder } from '../../electron/testing/scratch.ts';
import { call } from '../support/bridge.ts';

test.skip(process.platform !== 'linux', 'Only the Linux build is driven.');

let unpacked: string;
const program = (): string => join(unpacked, 'palimpsest-desktop');

// Outside the checkout, where the app cannot borrow a module that the package lacks.
test.beforeAll(() => {
  const output = scratchFolder();
  const given = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  const settings = [`-c.directories.output=${output}`, ...(given ? [`-c.electronDist=${given}`] : [])];
  const builder = join(projectRoot, 'node_modules/electron-builder/cli.js');
  execFileSync(process.execPath, [builder, '--linux', 'dir', ...settings], { cwd: projectRoot });
  unpacked = join(output, process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`);
});
test.afterAll(removeScratchFolders);

function scratchEnvironment(): Record<'HOME' | 'HERMES_HOME' | 'PALIMPSEST_DATA_DIR', string> {
  const folder = scratchFolder();
  return { HOME: folder, HERMES_HOME: join(folder, 'hermes'), PALIMPSEST_DATA_DIR: join(folder, 'state') };
}

/** Over Chromium's debugging port, because Playwright's own way in needs `--inspect`, which a fuse forbids. */
async function drive(
  args: string[],
  env: NodeJS.ProcessEnv,
  use: (page: Page) => Promise<void>,
): Promise<void> {
  const app = spawn(program(), ['--remote-debugging-port=0', ...args], { env: { ...process.env, ...env } });
  const exited = once(app, 'exit');
  try {
    const address = await new Promise<string>((resolve, reject) => {
      createInterface(app.stderr).on('line', (line) => {
        const found = /ws:\/\/\S+/.exec(line);
        if (found) resolve(found[0]);
      });
      exited.then(([code]) => reject(new Error(`The app exited with ${code}.`)), reject);
    });
    // Attaching to a window that has not loaded its page yet can hang.
    const targets = async (): Promise<string> =>
      (await fetch(`http://${new URL(address).host}/json/list`)).text();
    await expect.poll(targets, { timeout: 60_000 }).toMatch(/"title": "Palimpsest"/);
    const [context] = (await chromium.connectOverCDP(address, { noDefaults: true })).contexts();
    if (!context) throw new Error('The app has no context.');
    await use(context.pages()[0] ?? (await context.waitForEvent('page')));
  } finally {
    app.kill();
    await exited;
  }
}

test('the fuses are set, and only our app is inside', async () => {
  const wire = await getCurrentFuseWire(program());
  // A fuse is the character 0 or 1.
  const isOn = (fuse: FuseV1Options): boolean => String.fromCharCode(wire[fuse] ?? 0) === '1';
  expect(isOn(FuseV1Options.RunAsNode)).toBe(false);
  expect(isOn(FuseV1Options.EnableNodeOptionsEnvironmentVariable)).toBe(false);
  expect(isOn(FuseV1Options.EnableNodeCliInspectArguments)).toBe(false);
  expect(isOn(FuseV1Options.GrantFileProtocolExtraPrivileges)).toBe(false);
  expect(isOn(FuseV1Options.OnlyLoadAppFromAsar)).toBe(true);
  expect(isOn(FuseV1Options.EnableEmbeddedAsarIntegrityValidation)).toBe(true);
  expect(existsSync(join(unpacked, 'resources', 'default_app.asar'))).toBe(false);
});

test('the packaged app installs itself as a guard that needs no display', async () => {
  const env = scratchEnvironment();
  mkdirSync(env.HERMES_HOME);
  await drive([], env, async (page) => {
    await page.getByText('Set-up').first().waitFor();
    await call(page, 'guard.install', { profile: 'default' });
  });
  // The command tries the process that the plugin would start.
  const status = await runJson(['guard', 'status'], { env: { ...env, DISPLAY: undefined } });
  expect(status).toMatchObject({ installed: true, working: true });
});

test('as the guard, the packaged app gives the agent recall by meaning', async () => {
  test.skip(lacksModels() || lacksHermes());
  const env = { ...scratchEnvironment(), PALIMPSEST_MODELS: testModels };
  writeFiles(env.HERMES_HOME, { 'config.yaml': HOLOGRAPHIC_CONFIG });
  for (const fact of ['The dog is called Rex', 'The car is a blue Volvo'])
    await runJson(['add', fact], { env });
  await drive([], env, async (page) => {
    await page.getByText('Set-up').first().waitFor();
    await call(page, 'guard.install', { profile: 'default' });
    await call(page, 'guard.recall', { profile: 'default', on: true });
  });
  const agent = await startAgentLoop(env.HERMES_HOME);
  try {
    // A first turn may go by words while the models load.
    await expect.poll(() => agent.sentInNewChat('Wie heißt der Hund?'), { timeout: 60_000 }).toContain('Rex');
  } finally {
    await agent.stop();
  }
});

test("the packaged app searches by meaning, with only this platform's runtime", async () => {
  test.skip(lacksModels());
  const binaries = join(unpacked, 'resources/node_modules/onnxruntime-node/bin');
  expect(globSync('*/*/*', { cwd: binaries })).toEqual([`napi-v6/linux/${process.arch}`]);
  const env = scratchEnvironment();
  const store = join(env.HOME, 'memory.db');
  await runJson(['--db', store, 'add', 'Takes sertraline 50 mg every morning'], { env });
  await drive([store], { ...env, PALIMPSEST_MODELS: testModels }, async (page) => {
    await page.getByRole('searchbox').fill('Medikament');
    await expect(page.getByRole('grid', { name: 'Close in meaning' })).toContainText('sertraline', {
      timeout: 40_000,
    });
  });
  // Unless its telemetry is off, the runtime keeps a device id and a queue of events under this name.
  expect(globSync('{.*/,}**/Microsoft', { cwd: env.HOME })).toEqual([]);
});

test('the packaged app searches, edits, forgets and writes a note', async () => {
  const env = scratchEnvironment();
  mkdirSync(env.HERMES_HOME);
  const store = join(env.HOME, 'memory.db');
  for (const fact of ['The order service runs on Postgres', '订单服务部署在上海的机房']) {
    await runJson(['--db', store, 'add', fact], { env });
  }

  await drive([store], env, async (page) => {
    await page.getByRole('searchbox').fill('running services');
    await expect(page.getByText('上海的机房')).toBeHidden();
    await page.getByRole('row').getByText('Postgres').click();
    await page.getByRole('button', { name: 'Edit', exact: true }).click();
    const editor = page.getByRole('dialog');
    await editor.getByRole('textbox', { name: 'Fact' }).fill('The order service runs on MariaDB');
    await editor.getByText('It changed').click();
    await editor.getByRole('button', { name: 'Save' }).click();
    await expect(page.getByRole('row').getByText('MariaDB')).toBeVisible();

    // This needs a utility process to start from inside the archive.
    const { token } = await call(page, 'forget.preview', { store, factIds: [2] });
    const { files } = await call(page, 'forget.commit', { store, factIds: [2], token });
    expect(new Set(files.map((file) => file.state))).toEqual(new Set(['clean']));
    // And this needs the other addon, which takes Hermes's lock.
    await call(page, 'notes.add', {
      profile: 'default',
      file: 'USER.md',
      text: 'Answers are kept short',
      tier: 'core',
    });
  });

  expect(await runJson(['notes', 'list'], { env })).toMatchObject({
    entries: [{ text: 'Answers are kept short' }],
  });
  expect(await runJson(['--db', store, 'list'], { env })).toMatchObject({
    facts: [{ fact_id: 1, version: 2, content: 'The order service runs on MariaDB' }],
  });
});
