import type { setupCalls } from '../../shared/contract/setup.ts';
import { Failure } from '../../shared/failure.ts';
import type { SetupOverview } from '../../shared/setup.ts';
import { editSettings } from '../hermes/edit-settings.ts';
import { findRoot } from '../hermes/homes.ts';
import { askHermes, planSetup, runSetup } from '../hermes/installer.ts';
import { saveMark } from '../hermes/marks.ts';
import { setupOverview } from '../hermes/overview.ts';
import { readProfile, readProfiles } from '../hermes/profile.ts';
import { chooseProgram } from '../hermes/program.ts';
import { summariseStores } from './all-stores.ts';
import { AllStoresSearch } from './all-stores-search.ts';
import type { App } from './app.ts';
import type { Handlers } from './handlers.ts';

export function setupHandlers(app: App): Handlers<typeof setupCalls> {
  const root = findRoot(app.options);
  const overview = (): SetupOverview => setupOverview(root, readProfiles(root), app.state);
  const changed = (): null => {
    app.stores.rereadSettings();
    app.emit({ type: 'setup.changed' });
    return null;
  };
  const everywhere = new AllStoresSearch();
  app.onClose(() => everywhere.close());
  let installing: Promise<unknown> | undefined;
  // Closing cancels the job; waiting for it leaves no installer running behind a closed window.
  app.onClose(() => installing?.catch(() => undefined));

  return {
    'setup.overview': overview,
    'setup.stores': ({ profile }) => summariseStores(readProfile(root, profile), readProfiles(root)),
    'setup.search': ({ query }) => everywhere.search(readProfiles(root), query),
    'setup.edit'({ profile, change }) {
      editSettings(readProfile(root, profile), change);
      return changed();
    },
    'setup.chooseProgram'({ path }) {
      chooseProgram(app.state, path);
      return changed();
    },
    'setup.plan': ({ profiles }) => planSetup(root, profiles),
    'setup.run'({ job, ...request }) {
      if (installing) throw new Failure('busy', 'Hermes is still running another step. Wait for it to end.');
      const onOutput = (text: string): void => app.emit({ type: 'setup.output', text });
      const run = app.job(job ?? 'setup.run', ({ signal }) =>
        runSetup(root, app.state, request, { signal, onOutput }),
      );
      installing = run;
      return run.finally(() => {
        installing = undefined;
        changed();
      });
    },
    'setup.decline'({ profiles }) {
      for (const { profile, step } of overview().profiles) {
        if (step && profiles.includes(profile.name)) saveMark(app.state, profile, step.kind, 'declined');
      }
      return changed();
    },
    'setup.ask': ({ profile, job }) =>
      app.job(job, ({ signal }) => askHermes(root, readProfile(root, profile).name, signal)),
  };
}
