import { isFailure } from '../../../shared/failure.ts';
import {
  describePlugin,
  type ProfileSetup,
  type SetupOverview,
  type StoreCount,
  type StoreSummary,
} from '../../../shared/setup.ts';
import type { Cli, Register } from '../context.ts';

type ProfileStatus = ProfileSetup & { stores: StoreSummary[]; selected: boolean };

/** The profile that the other commands use. A stale `active_profile` stops them, but must not stop this one. */
async function selectedName(cli: Cli): Promise<string | undefined> {
  const { selectedProfile } = await import('../../hermes/homes.ts');
  try {
    return selectedProfile(cli.options);
  } catch (error) {
    if (!isFailure(error, 'not_found') || cli.options.profile !== undefined) throw error;
    cli.warn(error.message);
    return undefined;
  }
}

async function readStatus(cli: Cli, overview: SetupOverview): Promise<ProfileStatus[]> {
  const name = await selectedName(cli);
  const { summariseStores } = await import('../../engine/store-summaries.ts');
  const { storeReaders } = await import('../../hermes/store-paths.ts');
  const readersOf = storeReaders(overview.profiles.map(({ profile }) => profile));
  const statuses: ProfileStatus[] = [];
  for (const setup of overview.profiles) {
    const selected = setup.profile.name === name;
    if (!selected && cli.options.profile !== undefined) continue;
    statuses.push({
      ...setup,
      selected,
      stores: await summariseStores(setup.profile, readersOf),
    });
  }
  return statuses;
}

const storeJson = ({ path, state, facts, kind, inUse, sharedWith, problem }: StoreSummary): object => ({
  path,
  state,
  facts,
  scope: kind,
  in_use: inUse,
  shared_with: sharedWith,
  problem: problem?.message ?? null,
});

const profileJson = ({
  profile,
  plugin,
  step,
  mark,
  unverified,
  warnings,
  stores,
  selected,
}: ProfileStatus): object => ({
  name: profile.name,
  selected,
  home: profile.home,
  provider: profile.provider,
  scope: profile.problem ? null : profile.settings.scope,
  plugin: {
    state: plugin.state,
    version: plugin.version,
    command: step?.command ?? null,
    copy: plugin.copy,
    replaces: step?.replaces ?? null,
    unverified,
    unfinished: step?.kind === 'repair',
    last_attempt: mark,
    lazy_installs: profile.lazyInstalls,
  },
  stores: stores.map(storeJson),
  problem: profile.problem?.message ?? null,
  warnings,
});

function countText({ state, facts, problem }: StoreCount): string {
  if (state === 'missing') return 'not made yet';
  const count = facts === null ? state : `${facts.toLocaleString('en')} ${facts === 1 ? 'fact' : 'facts'}`;
  return problem ? `${count}: ${problem.message}` : count;
}

const storeLine = (store: StoreSummary): string =>
  `  Store:   ${store.path} (${countText(store)}${store.inUse ? '' : '; unused under this scope'})`;

function profileLines(status: ProfileStatus, oneOfMany: boolean): string[] {
  const { profile, step, warnings, stores, selected } = status;
  const { title, detail } = describePlugin(status);
  return [
    '',
    `${profile.name}${selected && oneOfMany ? ' (selected)' : ''}: ${title}`,
    `  ${detail}`,
    ...(status.unverified
      ? ['  Locate:  set PALIMPSEST_HERMES to the hermes program, or use Locate in Set-up']
      : []),
    ...(step
      ? [
          `  ${status.unverified ? 'If none:' : 'Next:   '} ${step.command}${step.replaces ? `  (replaces ${step.replaces})` : ''}`,
        ]
      : []),
    ...stores.map(storeLine),
    ...warnings.map((warning) => `  Warning: ${warning}`),
  ];
}

/** `--db` names a file and no profile, so nothing is known of its plugin. */
async function printFile(cli: Cli, db: string): Promise<void> {
  const { canonicalPath } = await import('../../hermes/files.ts');
  const { countStore } = await import('../../engine/store-summaries.ts');
  const path = canonicalPath(db);
  const count = countStore(path);
  const stores = [{ path, ...count, problem: count.problem?.message ?? null }];
  const plugin = { state: 'unknown', version: null, command: null };
  cli.print(
    { profiles: [{ name: null, provider: null, plugin, stores }] },
    () => `${path} (${countText(count)})`,
  );
}

export const registerStatus: Register = (program, cli) => {
  program
    .command('status')
    .description("show each profile's plugin, its next step and its stores")
    .action(async () => {
      if (cli.options.db !== undefined) return printFile(cli, cli.options.db);
      const overview = await cli.call('setup.overview', {});
      const { root, program: hermes, unusualRoot } = overview;
      const statuses = await readStatus(cli, overview);
      cli.print({ root, hermes, profiles: statuses.map(profileJson) }, () => [
        `Hermes folder:  ${root}${unusualRoot ? ' (set HERMES_HOME to it before running hermes)' : ''}`,
        `Hermes program: ${hermes ?? 'not found'}`,
        ...statuses.flatMap((status) => profileLines(status, statuses.length > 1)),
      ]);
    });
};
