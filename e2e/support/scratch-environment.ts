import { afterAll } from 'vitest';
import { removeScratchFolders, scratchFolder } from '../../electron/testing/scratch.ts';
import { isolateEnvironment } from './isolate-environment.ts';

isolateEnvironment(scratchFolder());
afterAll(removeScratchFolders);
