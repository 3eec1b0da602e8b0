import { chmodSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { editSettings } from '../../electron/hermes/edit-settings.ts';
import { selectedProfile } from '../../electron/hermes/homes.ts';
import { askHermes, planSetup, runSetup } from '../../electron/hermes/installer.ts';
import { setupOverview } from '../../electron/hermes/overview.ts';
import { readProfile, readProfiles } from '../../electron/hermes/profile.ts';
import { runHermes as runForSetup } from '../../electron/hermes/run-hermes.ts';
import { lastMessageAt } from '../../electron/hermes/state-db.ts';
import { installCopy } from '../../electron/hermes/testing/stand-in.ts';
import { readTranscript } from '../../electron/hermes/transcript.ts';
import { Confirmations } from '../../electron/platform/confirmations.ts';
import { State } from '../../electron/platform/state.ts';
import {
  HOLOGRAPHIC_CONFIG,
  OFFLINE,
  realHermes,
  realPython,
  runHermes,
  runPython,
  scratchHome,
  writeFiles,
} from '../../electron/testing/hermes.ts';
import { lacksHermes } from '../../electron/testing/needs.ts';
import { scratchFolder } from '../../electron/testing/scratch.ts';
import type { ProfileSetup, StepOutcome } from '../../shared/setup.ts';

const confirmations = new Confirmations();

const setupsOf = (root: string): ProfileSetup[] =>
  setupOverview(root, readProfiles(root), new State()).profiles;

async function runNextStep(
  root: string,
  profile: string,
  onOutput?: (text: string) => void,
): Promise<StepOutcome[]> {
  const { consent } = await planSetup(root, confirmations, [profile]);
  return runSetup(
    root,
    { state: new State(), confirmations },
    { profiles: [profile], consent },
    { onOutput },
  );
}

/** The real Hermes through links, with its bundled provider left out as it is from later releases. */
function hermesWithoutBundledCopy(): string {
  const prefix = scratchFolder();
  let from = runPython<string>(scratchHome(), 'import sysconfig\nresult = sysconfig.get_path("purelib")');
  const packages = join(prefix, 'lib', 'python', 'site-packages');
  let to = packages;
  for (const skipped of ['plugins', 'memory', 'holographic']) {
    mkdirSync(to, { recursive: true });
    for (const name of readdirSync(from)) if (name !== skipped) symlinkSync(join(from, name), join(to, name));
    [from, to] = [join(from, skipped), join(to, skipped)];
  }
  const main = `import sys; sys.path.insert(0, "${packages}"); import plugins.memory; from hermes_cli.main import main; main()`;
  writeFiles(prefix, { 'bin/hermes': `#!/bin/sh\nexec env "$PYTHON" -c '${main}' "$@"\n` });
  vi.stubEnv('PYTHON', realPython);
  chmodSync(join(prefix, 'bin/hermes'), 0o755);
  return join(prefix, 'bin/hermes');
}

describe.skipIf(lacksHermes())('the real Hermes', () => {
  beforeEach(() => {
    const env = { ...OFFLINE, HOME: scratchFolder(), PALIMPSEST_HERMES: realHermes };
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  });
  afterEach(() => void vi.unstubAllEnvs());

  test('we read the profiles that it makes and selects', () => {
    const root = scratchHome({});
    for (const command of [
      'profile create work --no-alias --no-skills',
      'profile use work',
      'config set memory.provider holographic',
      '-p default config set memory.provider honcho',
    ]) {
      expect(runHermes(root, ...command.split(' ')).status).toBe(0);
    }
    expect(selectedProfile({ home: root })).toBe('work');
    expect(setupsOf(root)).toMatchObject([
      {
        profile: { name: 'default', provider: 'honcho' },
        plugin: { state: 'other_provider' },
        step: { replaces: 'honcho' },
      },
      {
        profile: { name: 'work' },
        plugin: { state: 'bundled', version: '0.1.0' },
        step: { command: `HERMES_HOME=${root} hermes update` },
      },
    ]);
  });

  test('its config set selects the plugin, in the right profile, and the comments survive', async () => {
    const config = '# Mine\nmemory:\n  provider: honcho # for now\n';
    const root = scratchHome({
      'config.yaml': config,
      'profiles/work/config.yaml': config,
      active_profile: 'work',
    });
    const [outcome] = await runNextStep(root, 'default');
    expect(outcome?.result).toBe('done');
    expect(outcome?.checks[0]?.output).toMatch(/Provider: +holographic\s+Plugin: +installed/);
    expect(outcome?.checks[1]?.output).toMatch(/holographic is not listed/);
    expect(readFileSync(join(root, 'config.yaml'), 'utf8')).toBe(config.replace('honcho', 'holographic'));
    expect(readProfile(root, 'work').provider).toBe('honcho');
  });

  test('without its bundled copy the plugin is missing, and an install fails and changes nothing', async () => {
    vi.stubEnv('PALIMPSEST_HERMES', hermesWithoutBundledCopy());
    const root = scratchHome();
    expect(setupsOf(root)[0]?.plugin.state).toBe('missing');
    let output = '';
    const [outcome] = await runNextStep(root, 'default', (text) => (output += text));
    expect(outcome?.result).toBe('failed');
    expect(output).toContain('Error');
    expect(outcome?.checks[0]?.output).toContain('NOT installed');
    expect(setupsOf(root)[0]).toMatchObject({
      mark: 'failed',
      step: { command: `HERMES_HOME=${root} hermes -p default plugins install holographic` },
    });

    installCopy(root, 'catalog', '0.17.9');
    expect((await askHermes(root, 'default'))[1]?.output).toContain('version: 0.17.9');
  });

  // This release has no catalog, so only a repository's name takes it as far as the network.
  test('a clone fails at the closed proxy', async () => {
    const root = scratchHome();
    const args = [
      '-p',
      'default',
      'plugins',
      'install',
      'itpartypattaya/hermes-plugin-holographic',
      '--enable',
    ];
    const { output } = await runForSetup({ program: realHermes, root }, args, { limitMs: 60_000 });
    expect(output.replace(/\s+/g, ' ')).toContain('127.0.0.1 port 9');
    expect(readdirSync(join(root, 'plugins'))).toEqual([]);
  });

  test('it reads our edit of the settings, and the path as we do', () => {
    // biome-ignore lint/suspicious/noTemplateCurlyInString: a variable of config.yaml
    const plugins = 'plugins:\n  enabled: [a,\nb]\n  hermes-memory-store:\n    db_path: ${BASE}/m.db\n';
    const root = scratchHome({
      'config.yaml': HOLOGRAPHIC_CONFIG + plugins,
      '.env': 'BASE="/srv/my data"\n',
    });
    editSettings(readProfile(root, 'default'), { scope: 'thread', cronWrites: false });
    const code = `
from hermes_cli.env_loader import load_hermes_dotenv
from hermes_cli.config import load_config
load_hermes_dotenv()
result = load_config()["plugins"]`;
    expect(runPython(root, code)).toMatchObject({
      enabled: ['a', 'b'],
      'hermes-memory-store': {
        db_path: readProfile(root, 'default').settings.dbPath,
        scope: 'thread',
        cron_writes: false,
      },
    });
  });

  test('we find the turn in a state.db that it wrote, until it prunes the session', () => {
    const home = scratchHome();
    const content = 'Nora likes crème brûlée';
    const open = 'from hermes_state import SessionDB\ndb = SessionDB()\n';
    const talk = `${open}db.create_session("s1", "telegram")
db.append_message("s1", "user", [{"type": "text", "text": "Remember this"}, {"type": "image_url", "image_url": {"url": "x"}}])
arguments = json.dumps({"action": "add", "content": data})
db.append_message("s1", "assistant", tool_calls=[{"id": "1", "type": "function", "function": {"name": "fact_store", "arguments": arguments}}])
db.append_message("s1", "tool", "{}", tool_name="fact_store", tool_call_id="1")
db.end_session("s1", "user_exit")`;
    const started = Date.now();
    runPython(home, talk, content);
    const wanted = { sessionId: 's1', content, recordedAt: new Date(), via: 'tool' };
    expect(readTranscript(home, wanted)).toMatchObject({
      platform: 'telegram',
      anchorId: 2,
      foundBy: 'text',
      turns: [
        { text: 'Remember this\n[image]' },
        { calls: [{ name: 'fact_store' }] },
        { tool: 'fact_store' },
      ],
    });
    expect(lastMessageAt(home)?.getTime()).toBeGreaterThanOrEqual(started);
    expect(runPython(home, `${open}result = db.prune_sessions(older_than_days=0)`)).toBe(1);
    expect(readTranscript(home, wanted)).toBeNull();
  });
});
