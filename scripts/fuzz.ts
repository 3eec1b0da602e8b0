import { spawnSync } from 'node:child_process';

// The fuzz and fault tests that `npm test` runs in brief, at many times the number of runs.
const filters = process.argv.length > 2 ? process.argv.slice(2) : ['.fuzz.test.ts', 'fault', 'cli/transfer'];
const { status } = spawnSync(
  process.execPath,
  ['node_modules/vitest/vitest.mjs', 'run', '--testTimeout=0', '--maxWorkers=100%', ...filters],
  { stdio: 'inherit', env: { FUZZ_SCALE: '50', ...process.env } },
);
process.exit(status ?? 1);
