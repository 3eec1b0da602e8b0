import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../../testing/hermes.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { readHint } from '../files.ts';

export interface Behaviour {
  install?:
    | 'offline'
    | 'hangs'
    | 'does_nothing'
    | 'dependencies_fail'
    | 'fails_late'
    | 'hangs_late'
    | 'unavailable';
  /** It has no `--yes-deps`, and its `--enable` selects nothing. */
  oldBuild?: boolean;
  updateAsks?: boolean;
  bundled?: boolean;
}

const SOURCES = {
  catalog: 'https://github.com/itpartypattaya/hermes-plugin-holographic.git',
  interim: 'https://github.com/NousResearch/hermes-plugin-holographic',
  custom: 'https://example.org/someone/holographic',
};

/** Leaves in `home` what an install from that source would. */
export function installCopy(home: string, copy: keyof typeof SOURCES, version: string): void {
  const record = { source: SOURCES[copy], catalog: { name: 'holographic' } };
  writeFiles(join(home, 'plugins'), {
    'holographic/plugin.yaml': `name: holographic\nversion: ${version}\n`,
    '.install-metadata.json': JSON.stringify({ holographic: record }),
  });
}

/** Installs the scripted stand-in for `hermes` under `prefix`. `calls` lists what it has been run with. */
export function standInHermes(
  behaviour: Behaviour = {},
  prefix = join(scratchFolder(), 'stand-in hermes'),
): { program: string; calls: () => string[] } {
  const script = join(import.meta.dirname, 'stand-in-hermes.ts');
  writeFiles(prefix, {
    'behaviour.json': JSON.stringify(behaviour),
    'bin/hermes': `#!/bin/sh\nexec "${process.execPath}" "${script}" "${prefix}" "$@"\n`,
    ...(behaviour.bundled && {
      'hermes-agent/plugins/memory/holographic/__init__.py': '',
      'hermes-agent/plugins/memory/holographic/plugin.yaml': 'version: 0.1.0\n',
    }),
  });
  const program = join(prefix, 'bin', 'hermes');
  chmodSync(program, 0o755);
  return { program, calls: () => readHint(join(prefix, 'calls.txt'))?.trimEnd().split('\n') ?? [] };
}
