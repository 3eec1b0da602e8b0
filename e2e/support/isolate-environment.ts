import { join } from 'node:path';

const OUTSIDE_SETTINGS = /^(HERMES_|AGENT_MEMORY_|AGENT_PACK_PATH$|REDIS_URL$)/;

/** No test may reach the tester's own Hermes, state or Redis, even by leaving out an option. */
export function isolateEnvironment(folder: string): void {
  for (const name of Object.keys(process.env)) if (OUTSIDE_SETTINGS.test(name)) delete process.env[name];
  process.env.HERMES_HOME = join(folder, 'hermes');
  process.env.PALIMPSEST_DATA_DIR = join(folder, 'state');
  process.env.PALIMPSEST_HERMES = join(folder, 'no-such-program');
}
