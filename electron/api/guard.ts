import type { guardCalls } from '../../shared/contract/guard.ts';
import type { Engine } from '../engine/engine.ts';
import { installGuard, removeGuard, switchOwnRecall } from '../engine/guard/install.ts';
import { isFolder } from '../hermes/files.ts';
import { guardStatus } from '../hermes/guard/status.ts';
import { readProfile, readProfiles } from '../hermes/profile.ts';
import type { Handlers } from './handlers.ts';

export const guardHandlers = (engine: Engine): Handlers<typeof guardCalls> => ({
  'guard.status': () =>
    readProfiles(engine.root)
      .filter(({ home }) => isFolder(home))
      .map(guardStatus),
  'guard.install': ({ profile }) => installGuard(engine, readProfile(engine.root, profile)),
  'guard.recall': ({ profile, on }) => switchOwnRecall(engine, readProfile(engine.root, profile), on),
  'guard.remove': ({ profile }) => removeGuard(engine, readProfile(engine.root, profile)),
});
