import { homedir } from 'node:os';
import { join } from 'node:path';

const OUTSIDE_SETTINGS = /^(HERMES_|AGENT_MEMORY_|AGENT_PACK_PATH$|REDIS_URL$|PALIMPSEST_MODELS$)/;

/** No test may reach the tester's own Hermes, backups, state or Redis, even by leaving out an option. */
export function isolateEnvironment(folder: string): void {
  for (const name of Object.keys(process.env)) if (OUTSIDE_SETTINGS.test(name)) delete process.env[name];
  // A trace reads the backups in the user's folder. Electron still needs the display's cookie from there.
  process.env.XAUTHORITY ??= join(homedir(), '.Xauthority');
  process.env.HOME = process.env.USERPROFILE = folder;
  process.env.HERMES_HOME = join(folder, 'hermes');
  process.env.PALIMPSEST_DATA_DIR = join(folder, 'state');
  process.env.PALIMPSEST_HERMES = join(folder, 'no-such-program');
}
