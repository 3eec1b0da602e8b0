import { afterAll } from 'vitest';
import { isolateEnvironment } from './isolate-environment.ts';
import { removeScratchFolders, scratchFolder } from './scratch.ts';

isolateEnvironment(scratchFolder());
afterAll(removeScratchFolders);
