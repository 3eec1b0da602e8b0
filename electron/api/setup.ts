import type { setupCalls } from '../../shared/contract/setup.ts';
import { Failure } from '../../shared/failure.ts';
import type { SetupOverview } from '../../shared/setup.ts';
import type { Engine } from '../engine/engine.ts';
import { Everywhere } from '../engine/search/everywhere.ts';
import { summariseStores } from '../engine/store-summaries.ts';
import { editSettings } from '../hermes/edit-settings.ts';
import { findRoot } from '../hermes/homes.ts';
import { askHermes, planSetup, runSetup } from '../hermes/installer.ts';
import { setupOverview } from '../hermes/overview.ts';
import { readProfile, readProfiles } from '../hermes/profile.ts';
import { chooseProgram } from '../hermes/program.ts';
import { saveAttempt } from '../hermes/setup-attempts.ts';
import type { Handlers } from './handlers.ts';

export function setupHandlers(engine: Engine): Handlers<typeof setupCalls> {
  const root = findRoot(engine.options);
  const overview = (): SetupOverview => setupOverview(root, readProfiles(root), engine.state);
  const changed = (): null => {
    engine.pool.rereadSettings();
    engine.emit({ type: 'setup.changed' });
    return null;
  };
  const everywhere = new Everywhere(engine);
  let installing: Promise<unknown> | undefined;
  // Closing cancels the job; waiting for it leaves no installer running behind a closed window.
  engine.onClose(() => installing?.catch(() => undefined));

  return {
    'setup.overview': overview,
    'setup.stores': ({ profile }) => summariseStores(engine.profile(profile), engine.pool.storeReaders()),
    'setup.search': ({ query, all }) => everywhere.search(query, all),
    'setup.edit'({ profile, change }) {
      editSettings(readProfile(root, profile), change);
      return changed();
    },
    'setup.chooseProgram'({ path }) {
      chooseProgram(engine.state, path);
      return changed();
    },
    'setup.plan': ({ profiles }) => planSetup(root, engine.confirmations, profiles),
    'setup.run'({ job, ...request }) {
      if (installing) throw new Failure('busy', 'Hermes is still running another step. Wait for it to end.');
      const onOutput = (text: string): void => engine.emit({ type: 'setup.output', text });
      const run = engine.jobs.run(job ?? 'setup.run', ({ signal }) =>
        runSetup(root, engine, request, { signal, onOutput }),
      );
      installing = run;
      return run.finally(() => {
        installing = undefined;
        changed();
      });
    },
    'setup.decline'({ profiles }) {
      for (const { profile, step } of overview().profiles) {
        if (step && profiles.includes(profile.name))
          saveAttempt(engine.state, profile, step.kind, 'declined');
      }
      return changed();
    },
    'setup.ask': ({ profile, job }) =>
      engine.jobs.run(job, ({ signal }) => askHermes(root, readProfile(root, profile).name, signal)),
  };
}
