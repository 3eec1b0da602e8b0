import { Failure, type FailureData, toFailureData } from '../../shared/failure.ts';
import { LANCEDB, type PluginSettings, type Profile } from '../../shared/hermes.ts';
import {
  configLookup,
  configPath,
  type Mapping,
  profileEnvironment,
  readConfig,
  readManagedConfig,
} from './config.ts';
import { listProfiles, profileHome, requireProfile } from './homes.ts';
import { type Complaints, readNotesSettings, readPluginSettings, Section, switchOf } from './settings.ts';

export const PLUGIN = 'holographic';
const NO_PROVIDER = ['', 'default', 'builtin', 'built-in', 'none'];

function readTimezone(named: unknown, complaints: Complaints): string {
  const timeZone = String(named ?? '').trim();
  if (!timeZone) return 'UTC';
  try {
    new Intl.DateTimeFormat('en', { timeZone });
    return timeZone;
  } catch {
    complaints.warnings.push(
      'timezone is not an IANA name such as Europe/Paris, so days are counted in UTC.',
    );
    return 'UTC';
  }
}

function problemOf(home: string, { problems }: Complaints): FailureData | null {
  if (problems.length === 0) return null;
  return { code: 'bad_config', message: `In ${configPath(home)}, ${problems.join('; ')}.` };
}

/** Reads a profile afresh. A broken config comes back as `problem`; only an unknown name throws. */
export function readProfile(
  root: string,
  name: string,
  processEnv: NodeJS.ProcessEnv = process.env,
): Profile {
  const home = profileHome(root, requireProfile(root, name));
  const env = profileEnvironment(home, processEnv);
  let values: Mapping = {};
  let unreadable: FailureData | undefined;
  try {
    values = readConfig(home);
  } catch (error) {
    unreadable = toFailureData(error);
  }
  const lookup = configLookup([readManagedConfig(env), values], env);
  const complaints: Complaints = { problems: [], warnings: [] };
  const memory = new Section(lookup, ['memory'], complaints);
  const provider = lookup('memory', 'provider') === false ? '' : memory.text('provider', '');
  if (provider !== PLUGIN && provider.normalize('NFKC').toLowerCase().replace(/\W/g, '') === PLUGIN) {
    complaints.warnings.push(`memory.provider is misspelt: Hermes looks for exactly "${PLUGIN}".`);
  }
  const disabled = lookup('plugins', 'disabled');
  return {
    name,
    home,
    root,
    provider: NO_PROVIDER.includes(provider.toLowerCase()) ? null : provider,
    timezone: readTimezone(env.HERMES_TIMEZONE?.trim() || lookup('timezone'), complaints),
    settings: readPluginSettings(lookup, home, complaints),
    notes: readNotesSettings(memory),
    pluginDisabled: Array.isArray(disabled) && disabled.includes(PLUGIN),
    lazyInstalls:
      !unreadable &&
      !switchOf(env.HERMES_DISABLE_LAZY_INSTALLS) &&
      switchOf(lookup('security', 'allow_lazy_installs')) !== false,
    problem: unreadable ?? problemOf(home, complaints),
    warnings: complaints.warnings,
  };
}

/** The profile's memory provider, if it is one that we cannot see into. */
export const unseenProviderOf = ({ provider }: Profile): string | null =>
  provider === PLUGIN || provider === LANCEDB ? null : provider;

export const readProfiles = (root: string): Profile[] =>
  listProfiles(root).map((name) => readProfile(root, name));

/** The plugin's defaults, for a file that belongs to no profile. */
export const defaultSettings = (dbPath: string): PluginSettings => ({
  ...readPluginSettings(() => undefined, '/', { problems: [], warnings: [] }),
  dbPath,
});

/** Call before writing by a profile's settings. */
export function requireSoundConfig(profile: Profile): void {
  if (profile.problem) throw new Failure(profile.problem.code, profile.problem.message);
}
