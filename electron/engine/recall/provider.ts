// Which provider chooses an agent's facts, and how sure we can be of its choice.

import { createHash } from 'node:crypto';
import { basename, join } from 'node:path';
import type { PluginState, Profile } from '../../../shared/hermes.ts';
import type { Recaller } from '../../../shared/recall.ts';
import { misreadsDbPath } from '../../hermes/agent-store.ts';
import { readConfig, valueAt } from '../../hermes/config.ts';
import { isFolder, readHint } from '../../hermes/files.ts';
import { isOldProvider, pluginState } from '../../hermes/plugin-state.ts';
import { PLUGIN } from '../../hermes/profile.ts';
import { codeFolders, findProgram } from '../../hermes/program.ts';
import { withholdsFacts } from '../../hermes/reach.ts';
import { SETTINGS_KEYS, switchOf } from '../../hermes/settings.ts';
import { listStores } from '../../hermes/store-paths.ts';
import type { Memory } from '../memory.ts';

/** The SHA-256 of the ranking that our tests compare with: `retrieval.py` of Hermes 0.19.0. */
const TESTED_RANKING = '92b1a7d60910f5364ccd26f89e3540a6a34dfe7d59846dc62ca2c3293e9525d1';
const DEFAULT_VECTOR_WEIGHT = 0.3;
/** Switches of the catalog plugin that change its choice in ways that we do not follow. */
const UNFOLLOWED = ['embeddings', 'rerank', 'graph_expansion', 'prefetch_clause_coverage'];

export interface Provider extends Recaller {
  version: string | null;
  withholds: boolean;
  /** `hrr_weight`, or null where it compares no vectors. */
  vectorWeight: number | null;
}

const settingOf = (profile: Profile | undefined, key: string): unknown =>
  profile && !profile.problem ? valueAt(readConfig(profile.home), [...SETTINGS_KEYS, key]) : undefined;

const sendsNothing = (basis: string): Recaller => ({ ranking: 'none', exact: true, basis });
const cannotTell = (basis: string): Recaller => ({ ranking: 'unknown', exact: false, basis });

/** Only the catalog plugin keeps history, so a file shows which of the two has used it. */
function judgedByFile(memory: Memory, why: string): Recaller {
  const isCatalog = memory.hasFacts && memory.facts.store.layout.history;
  const provider = isCatalog ? 'the catalog plugin' : 'the provider bundled with Hermes';
  return {
    ranking: isCatalog ? 'catalog' : 'bundled',
    exact: false,
    basis: `${why} This is an estimate for ${provider}${memory.hasFacts ? ', whose layout the file has' : ''}.`,
  };
}

function isTested(code: string[]): boolean {
  const source = code
    .map((tree) => readHint(join(tree, 'plugins', 'memory', PLUGIN, 'retrieval.py')))
    .find(Boolean);
  const text = source?.replaceAll('\r\n', '\n') ?? '';
  return createHash('sha256').update(text).digest('hex') === TESTED_RANKING;
}

function bundled(profile: Profile, memory: Memory, plugin: PluginState, code: string[]): Recaller {
  if (misreadsDbPath(profile, plugin))
    return sendsNothing(
      'The bundled provider does not expand the variable in db_path, so it reads another file.',
    );
  if (memory.path !== profile.settings.dbPath)
    return sendsNothing(`The bundled provider has no scopes. It reads only ${profile.settings.dbPath}.`);
  const exact = plugin.copy === 'bundled' && isTested(code) && !profile.settings.dbPathIsRelative;
  const basis =
    'The provider bundled with Hermes sends up to five facts that share any word with the message.';
  const doubt = profile.settings.dbPathIsRelative
    ? 'db_path is relative, so the agent may read another file.'
    : 'This copy is ranked as in Hermes 0.19.0, from which it may differ.';
  return { ranking: 'bundled', exact, basis: exact ? basis : `${basis} ${doubt}` };
}

function catalog(profile: Profile, memory: Memory, { version }: PluginState): Recaller {
  if (listStores(profile).some(({ path, inUse }) => path === memory.path && !inUse))
    return sendsNothing(`The plugin’s scope is “${profile.settings.scope}”, so it does not read this file.`);
  const unfollowed = UNFOLLOWED.filter((key) => switchOf(settingOf(profile, key)));
  const basis = [
    `An estimate for the catalog plugin${version ? ` ${version}` : ''}, from its published rules.`,
    unfollowed.length > 0 && `It leaves out what these settings add: ${unfollowed.join(', ')}.`,
  ];
  return { ranking: 'catalog', exact: false, basis: basis.filter(Boolean).join(' ') };
}

function recallerOf(profile: Profile, memory: Memory, plugin: PluginState, code: string[]): Recaller {
  switch (plugin.state) {
    case 'bad_config':
      return cannotTell(`The settings cannot be read. ${profile.problem?.message}`);
    case 'no_hermes':
    case 'not_selected':
      return sendsNothing('No memory provider is selected, so the agent recalls no facts.');
    case 'other_provider':
      return cannotTell(
        `The agent uses another provider (${profile.provider}), whose choice Palimpsest cannot predict.`,
      );
    case 'disabled':
      return sendsNothing('The plugin is turned off in plugins.disabled.');
    case 'missing':
      return code.length > 0
        ? sendsNothing('The plugin is selected but not installed, so the agent recalls no facts.')
        : judgedByFile(memory, 'Hermes was not found, so its provider is unknown.');
    default:
      return isOldProvider(plugin)
        ? bundled(profile, memory, plugin, code)
        : catalog(profile, memory, plugin);
  }
}

/** Both providers compare vectors only where Python has NumPy. Failing a look there, the file shows if it had. */
function hasNumpy(memory: Memory, code: string[]): boolean {
  if (code.some((folder) => basename(folder) === 'site-packages'))
    return code.some((folder) => isFolder(join(folder, 'numpy')));
  if (!memory.hasFacts) return false;
  const { store } = memory.facts;
  const oldest = 'SELECT hrr_vector IS NOT NULL FROM facts ORDER BY fact_id LIMIT 1';
  return store.read(() => store.layout.has('facts', 'hrr_vector') && store.sql.value(oldest) === 1);
}

export function providerOf(memory: Memory, profile: Profile | undefined): Provider {
  const program = profile ? findProgram(profile.root) : null;
  const code = profile ? codeFolders(profile.root, program) : [];
  const plugin = profile && pluginState(profile, program);
  const recaller =
    profile && plugin
      ? recallerOf(profile, memory, plugin, code)
      : judgedByFile(memory, 'No Hermes profile reads this file.');
  const written = Number(settingOf(profile, 'hrr_weight') ?? Number.NaN);
  const weight = Number.isFinite(written) ? written : DEFAULT_VECTOR_WEIGHT;
  return {
    ...recaller,
    version: plugin?.version ?? null,
    withholds: withholdsFacts(profile ? [profile] : [], recaller.ranking === 'catalog'),
    vectorWeight: weight > 0 && !hasNumpy(memory, code) ? null : weight,
  };
}
