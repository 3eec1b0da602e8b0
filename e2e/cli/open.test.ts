import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { projectRoot, runCommand, startServing } from '../../electron/testing/command.ts';
import { scratchFolder } from '../../electron/testing/scratch.ts';

/** An environment in which a shell script stands in for Electron. */
function scriptedElectron(script?: string): NodeJS.ProcessEnv {
  const folder = scratchFolder();
  if (script) writeFileSync(join(folder, 'electron'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return { DISPLAY: 'scripted', ELECTRON_OVERRIDE_DIST_PATH: folder };
}

describe.runIf(process.platform === 'linux')('with no command', () => {
  it('starts Electron on this package, with the options and the file', async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'my memory.db'), '');
    const env = scriptedElectron('printf "%s\\n" "$@" "node=$ELECTRON_RUN_AS_NODE" > seen');
    const options = { cwd: folder, env: { ...env, ELECTRON_RUN_AS_NODE: '1' } };
    expect((await runCommand(['--profile', 'work', 'my memory.db'], options)).code).toBe(0);
    expect(readFileSync(join(folder, 'seen'), 'utf8').split('\n')).toEqual(
      expect.arrayContaining([projectRoot, '--profile=work', '--db=my memory.db', 'node=']),
    );
  });

  it.each([
    ['There is no display.', () => ({ DISPLAY: '', WAYLAND_DISPLAY: '' })],
    ['There is no Electron in', () => scriptedElectron()],
    ['Electron could not start (127).', () => scriptedElectron('exit 127')],
    [
      'sudo chmod 4755',
      () => scriptedElectron('echo "FATAL: The SUID sandbox helper binary was found" >&2; exit 133'),
    ],
  ])('says "%s" and serves instead', async (why, environment) => {
    const served = await startServing([], { env: environment() });
    const page = await fetch(served.origin);
    const { code, stderr } = await served.stop();
    expect([page.status, code]).toEqual([200, 0]);
    expect(stderr).toContain(why);
  });
});

it('takes a stray word as wrong usage, and a missing file as a failure', async () => {
  expect(await runCommand(['lsit'])).toMatchObject({ code: 2, stderr: expect.stringContaining("'lsit'") });
  const missing = await runCommand(['none.db'], { cwd: scratchFolder() });
  expect(missing).toMatchObject({ code: 1, stderr: expect.stringContaining('no file at none.db') });
});
