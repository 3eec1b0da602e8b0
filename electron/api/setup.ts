import type { setupCalls } from '../../shared/contract/setup.ts';
import { Failure } from '../../shared/failure.ts';
import type { Running, SetupOverview, StepOutcome } from '../../shared/setup.ts';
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

const MOST_OUTPUT = 100_000;

export function setupHandlers(engine: Engine): Handlers<typeof setupCalls> {
  const root = findRoot(engine.options);
  const overview = (): SetupOverview => setupOverview(root, readProfiles(root), engine.state);
  const changed = (): null => {
    engine.pool.rereadSettings();
    engine.emit({ type: 'setup.changed' });
    return null;
  };
  const everywhere = new Everywhere(engine);
  let running: Running | null = null;
  let latest: Promise<StepOutcome[]> = Promise.resolve([]);
  // Closing cancels the job; waiting for it leaves no installer running behind a closed window.
  engine.onClose(() => latest.catch(() => undefined));

  return {
    'setup.overview': overview,
    'setup.stores': ({ profile }) => summariseStores(engine.profile(profile), engine.pool.storeReaders()),
    'setup.search': ({ query, all, byMeaning }) => everywhere.search(query, all, byMeaning),
    'setup.edit'({ profile, change }) {
      editSettings(readProfile(root, profile), change);
      return changed();
    },
    'setup.chooseProgram'({ path }) {
      chooseProgram(engine.state, path);
      return changed();
    },
    'setup.plan': ({ profiles }) => planSetup(root, engine.confirmations, profiles),
    'setup.run'({ job = 'setup.run', ...request }) {
      if (running) throw new Failure('busy', 'Hermes is still running another step. Wait for it to end.');
      const setups = overview().profiles.filter(({ profile }) => request.profiles.includes(profile.name));
      const run = { job, setups, output: '' };
      const onOutput = (text: string): void => {
        run.output = (run.output + text).slice(-MOST_OUTPUT);
        engine.emit({ type: 'setup.output', text });
      };
      running = run;
      latest = engine.jobs
        .run(job, ({ signal }) => runSetup(root, engine, request, { signal, onOutput }))
        .finally(() => {
          running = null;
          changed();
        });
      return latest;
    },
    'setup.running': () => running,
    'setup.follow': () => latest,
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
