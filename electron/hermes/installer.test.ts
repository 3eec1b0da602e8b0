import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { describePlugin, type StepOutcome } from '../../shared/setup.ts';
import { Confirmations } from '../platform/confirmations.ts';
import { State } from '../platform/state.ts';
import { HOLOGRAPHIC_CONFIG, scratchHome, writeFiles } from '../testing/hermes.ts';
import { readHint } from './files.ts';
import { planSetup, runSetup } from './installer.ts';
import { setupOverview } from './overview.ts';
import { readProfile } from './profile.ts';
import type { RunOptions } from './run-hermes.ts';
import { readAttempt } from './setup-attempts.ts';
import { type Behaviour, installCopy, standInHermes } from './testing/stand-in.ts';

const confirmations = new Confirmations();

function useStandIn(behaviour?: Behaviour): ReturnType<typeof standInHermes> {
  const standIn = standInHermes(behaviour);
  vi.stubEnv('PALIMPSEST_HERMES', standIn.program);
  return standIn;
}

async function run(
  root: string,
  profiles = ['default'],
  options?: Partial<RunOptions>,
): Promise<StepOutcome[]> {
  const { consent } = await planSetup(root, confirmations, profiles);
  return runSetup(root, { state: new State(), confirmations }, { profiles, consent }, options);
}

const HONCHO = '# mine\nmemory:\n  provider: honcho # for now\n';
const markOf = (root: string): unknown => readAttempt(new State(), readProfile(root, 'default'), 'install');

afterEach(() => void vi.unstubAllEnvs());

describe('with the scripted stand-in for hermes', () => {
  test('runs the commands that it showed, for each profile, and asks Hermes afterwards', async () => {
    const { program, calls } = useStandIn();
    const root = scratchHome({ 'config.yaml': HOLOGRAPHIC_CONFIG, 'profiles/work/config.yaml': HONCHO });
    const plan = await planSetup(root, confirmations, ['default', 'work']);
    expect(plan.steps).toMatchObject([
      {
        replaces: null,
        commands: [
          `HERMES_HOME=${root} "${program}" -p default plugins install holographic --enable --yes-deps`,
        ],
      },
      {
        replaces: 'honcho',
        commands: [
          `HERMES_HOME=${root} "${program}" -p work plugins install holographic --enable --yes-deps`,
        ],
      },
    ]);
    expect(calls().every((call) => call.endsWith('--help'))).toBe(true);

    let output = '';
    const outcomes = await run(root, ['default', 'work'], { onOutput: (text) => (output += text) });
    expect(outcomes.map(({ result }) => result)).toEqual(['done', 'done']);
    expect(output).toContain(`$ ${plan.steps[1]?.commands[0]}\nCloning holographic...\n`);
    expect(outcomes[1]?.checks.map((check) => check.output)).toEqual([
      'Provider: holographic\nPlugin: installed',
      'name: holographic\nstatus: enabled\nversion: 0.17.9',
    ]);
    expect(readFileSync(join(root, 'profiles/work/config.yaml'), 'utf8')).toBe(
      HONCHO.replace('honcho', 'holographic'),
    );
  });

  test.each(['offline', 'does_nothing', 'dependencies_fail'] as const)('%s is a failure', async (install) => {
    useStandIn({ install });
    const root = scratchHome({ 'config.yaml': HONCHO });
    expect(await run(root)).toMatchObject([{ result: 'failed' }]);
    expect(readProfile(root, 'default').provider).toBe('honcho');
    expect(markOf(root)).toBe('failed');
  });

  test.each([
    ['fails_late', 'failed'],
    ['unavailable', 'failed'],
    ['hangs_late', 'cancelled'],
  ] as const)(
    'after %s the files are there, and it is unfinished until installed again',
    async (install, result) => {
      useStandIn({ install });
      const root = scratchHome();
      const titles = (): string[] =>
        setupOverview(root, [readProfile(root, 'default')], new State()).profiles.map(
          (setup) => describePlugin(setup).title,
        );
      const controller = new AbortController();
      const onOutput = (text: string): void => {
        if (result === 'cancelled' && text.includes('Installed.')) controller.abort();
      };
      expect(await run(root, ['default'], { signal: controller.signal, onOutput })).toMatchObject([
        { result },
      ]);
      expect(titles()).toEqual(['Install unfinished']);
      useStandIn({ install: 'offline' });
      await run(root);
      expect(titles()).toEqual(['Install unfinished']);
      const { calls } = useStandIn();
      expect(await run(root)).toMatchObject([{ result: 'done' }]);
      expect(calls()).toContain('-p default plugins install holographic --force --enable --yes-deps');
      expect(titles()).toEqual(['Catalog copy 0.17.9']);
    },
  );

  test('an old build selects the provider afterwards, and only if the plugin arrived', async () => {
    const root = scratchHome({ 'config.yaml': HONCHO });
    useStandIn({ oldBuild: true, install: 'offline' });
    await run(root);
    expect(readProfile(root, 'default').provider).toBe('honcho');
    useStandIn({ oldBuild: true });
    expect(await run(root)).toMatchObject([{ result: 'done' }]);
    expect(markOf(root)).toBeNull();
  });

  test('consent does not stretch to replacing a provider that was chosen since', async () => {
    const { calls } = useStandIn();
    const root = scratchHome();
    const { consent } = await planSetup(root, confirmations, ['default']);
    writeFiles(root, { 'config.yaml': HONCHO });
    await expect(
      runSetup(root, { state: new State(), confirmations }, { profiles: ['default'], consent }),
    ).rejects.toMatchObject({
      code: 'stale',
    });
    expect(calls().every((call) => call.endsWith('--help'))).toBe(true);
  });

  test('updates Hermes once for all profiles', async () => {
    const { calls } = useStandIn({ bundled: true });
    const root = scratchHome({
      'config.yaml': HOLOGRAPHIC_CONFIG,
      'profiles/work/config.yaml': HOLOGRAPHIC_CONFIG,
    });
    expect(await run(root, ['default', 'work'])).toMatchObject([{ result: 'done' }, { result: 'done' }]);
    expect(calls().filter((call) => call === 'update')).toHaveLength(1);
  });

  test('enables, then updates an old copy; a refusal changes nothing', async () => {
    const root = scratchHome({ 'config.yaml': `${HOLOGRAPHIC_CONFIG}plugins: {disabled: [holographic]}` });
    installCopy(root, 'catalog', '0.13.0');
    useStandIn({ updateAsks: true });
    expect(await run(root)).toMatchObject([{ result: 'done' }]);
    expect(await run(root)).toMatchObject([{ result: 'failed' }]);
    useStandIn();
    expect(await run(root)).toMatchObject([{ result: 'done' }]);
  });

  test('leaves the interim copy to a terminal', async () => {
    const { calls } = useStandIn();
    const root = scratchHome();
    installCopy(root, 'interim', '0.1.1');
    expect((await planSetup(root, confirmations, ['default'])).steps).toMatchObject([
      { needsTerminal: true, commands: [] },
    ]);
    expect(await run(root)).toEqual([]);
    expect(calls()).toEqual([]);
  });

  test('cancelling ends Hermes and what it started', async () => {
    useStandIn({ install: 'hangs' });
    const root = scratchHome();
    const controller = new AbortController();
    let git: string | undefined;
    const onOutput = (text: string): void => {
      git ??= /process (\d+)/.exec(text)?.[1];
      if (git) controller.abort();
    };
    expect(await run(root, ['default'], { signal: controller.signal, onOutput })).toMatchObject([
      { result: 'cancelled' },
    ]);
    // With no init to reap it, an ended process lingers as a zombie.
    await expect.poll(() => readHint(`/proc/${git}/stat`) ?? ') Z').toContain(') Z');
    expect(markOf(root)).toBeNull();
  });

  test('stops at the time limit', async () => {
    useStandIn({ install: 'hangs' });
    expect(await run(scratchHome(), ['default'], { limitMs: 50 })).toMatchObject([{ result: 'timed_out' }]);
  });
});
