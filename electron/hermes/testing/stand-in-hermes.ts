// A scripted stand-in for `hermes`, not the real program. Catalog installs need the network, so this
// acts out their documented outcomes on disk. stand-in.ts installs it and says how it should behave.
import { spawn } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { readHint } from '../files.ts';
import { profileHome } from '../homes.ts';
import { type Behaviour, installCopy } from './stand-in.ts';

const [prefix = '', ...argv] = process.argv.slice(2);
const behaviour: Behaviour = JSON.parse(readFileSync(join(prefix, 'behaviour.json'), 'utf8'));
appendFileSync(join(prefix, 'calls.txt'), `${argv.join(' ')}\n`);

const [profile = 'default', ...args] = argv[0] === '-p' ? argv.slice(1) : ['default', ...argv];
const home = profileHome(process.env.HERMES_HOME ?? '', profile);
const config = parse(readHint(join(home, 'config.yaml')) ?? '') ?? {};
const installed = readHint(join(home, 'plugins/holographic/plugin.yaml'));

/** Without its comments, like the real one. */
function save(change: object): void {
  mkdirSync(home, { recursive: true });
  writeFileSync(join(home, 'config.yaml'), stringify({ ...config, ...change }));
}

const select = (): void => save({ memory: { ...config.memory, provider: 'holographic' } });

function refuse(message: string): void {
  console.log(message);
  process.exitCode = 1;
}

function install(): void {
  console.log('\u001b[2mCloning holographic...\u001b[0m');
  if (behaviour.install === 'offline') refuse('Error: could not reach the catalog');
  else if (behaviour.install === 'hangs') {
    process.on('SIGTERM', () => {});
    const git = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60_000)'], { stdio: 'inherit' });
    console.log(`git is process ${git.pid}`);
  } else if (behaviour.install !== 'does_nothing') {
    installCopy(home, 'catalog', '0.17.9');
    if (args.includes('--yes-deps') && behaviour.install !== 'dependencies_fail') select();
    console.log('Installed.');
    if (behaviour.install === 'fails_late') refuse('Error: could not prepare dependencies');
    if (behaviour.install === 'hangs_late') setTimeout(() => {}, 60_000);
  }
}

const commands: Record<string, () => void> = {
  'plugins install': () => {
    if (!args.includes('--help')) install();
    else console.log(`usage: plugins install [--enable] ${behaviour.oldBuild ? '' : '[--yes-deps]'}`);
  },
  'plugins update': () => {
    if (behaviour.updateAsks) refuse('This update adds tools. Run it in a terminal.');
    else installCopy(home, 'catalog', '0.17.9');
  },
  'plugins enable': () => save({ plugins: { enabled: ['holographic'], disabled: [] } }),
  'plugins list': () =>
    console.log(
      installed ? JSON.stringify([{ status: 'enabled', ...parse(installed) }]) : 'No plugins installed.',
    ),
  'memory status': () => {
    console.log(`Provider: ${config.memory?.provider}\nPlugin: ${installed ? 'installed' : 'NOT installed'}`);
    if (behaviour.install === 'unavailable') console.log('  Status:    not available ✗');
  },
  'config set': select,
  update: () => rmSync(join(prefix, 'hermes-agent', 'plugins'), { recursive: true }),
};
commands[args.slice(0, 2).join(' ')]?.();
