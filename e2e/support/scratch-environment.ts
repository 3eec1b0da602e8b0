import { join } from 'node:path';
import { afterAll } from 'vitest';
import { removeScratchFolders, scratchFolder } from './scratch.ts';

// No test may reach the real Hermes home or our real state, even by leaving out an option.
const root = scratchFolder();
process.env.HERMES_HOME = join(root, 'hermes');
process.env.PALIMPSEST_DATA_DIR = join(root, 'state');
delete process.env.HERMES_TIMEZONE;
delete process.env.REDIS_URL;

afterAll(removeScratchFolders);
