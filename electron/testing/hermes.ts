import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hermesVenv } from './needs.ts';
import { scratchFolder } from './scratch.ts';

export const HOLOGRAPHIC_CONFIG = 'memory:\n  provider: holographic\n';

/** Writes files by their path under `folder`, making the folders between. */
export function writeFiles(folder: string, files: Record<string, string | Uint8Array>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** A Hermes root with these files, such as `profiles/work/config.yaml`. It needs no Hermes. */
export function scratchHome(
  files: Record<string, string | Uint8Array> = { 'config.yaml': HOLOGRAPHIC_CONFIG },
): string {
  const root = join(scratchFolder(), 'hermes');
  mkdirSync(root);
  writeFiles(root, files);
  return root;
}

/** The real launcher. Guard its use with `lacksHermes()`. */
export const realHermes = join(hermesVenv, 'bin', 'hermes');

const CLOSED_PORT = 'http://127.0.0.1:9';

/** Sends every request of Hermes, git and pip to a closed loopback port. */
export const OFFLINE: Record<string, string> = Object.fromEntries(
  ['http_proxy', 'https_proxy', 'all_proxy', 'no_proxy']
    .flatMap((name) => [name, name.toUpperCase()])
    .map((name) => [name, /^no_/i.test(name) ? '' : CLOSED_PORT]),
);

/** The whole environment of a real Hermes: offline, and with no way to the tester's own home. */
export const hermesEnvironment = (home: string): Record<string, string> => ({
  PATH: '/usr/bin:/bin',
  HOME: scratchFolder(),
  LANG: 'C.UTF-8',
  HERMES_HOME: home,
  ...OFFLINE,
});

export const realPython = join(hermesVenv, 'bin', 'python');

export const runHermes = (home: string, ...args: string[]): SpawnSyncReturns<string> =>
  spawnSync(realHermes, args, { env: hermesEnvironment(home), encoding: 'utf8' });

/** Runs Python that may import Hermes. It is given `data`, and what it leaves in `result` comes back. */
export function runPython<Result = unknown>(home: string, code: string, data: unknown = null): Result {
  const script = `import json, sys\ndata = json.load(sys.stdin)\nresult = None\n${code}\nprint()\nprint(json.dumps(result))`;
  const run = spawnSync(realPython, ['-c', script], {
    env: hermesEnvironment(home),
    input: JSON.stringify(data),
    encoding: 'utf8',
    maxBuffer: 64 * 1024 * 1024,
  });
  if (run.status !== 0) throw new Error(`Python failed: ${run.error ?? run.stderr}`);
  return JSON.parse(run.stdout.trimEnd().split('\n').at(-1) ?? '');
}

/** One session of the provider that Hermes itself loads, making these `fact_store` calls. */
export function runProvider<Answer = Record<string, unknown>>(home: string, ...calls: object[]): Answer[] {
  const code = `
import os
from plugins.memory import load_memory_provider
provider = load_memory_provider("holographic")
provider.initialize("peer-session", hermes_home=os.environ["HERMES_HOME"], platform="cli")
result = [json.loads(provider.handle_tool_call("fact_store", call)) for call in data]
provider.shutdown()`;
  return runPython<Answer[]>(home, code, calls);
}

export const skillText = (name: string, description: string, body: string): string =>
  `---\nname: ${name}\ndescription: ${description}\n---\n\n${body}\n`;

export const notesText = (...entries: string[]): string => entries.join('\n§\n');
