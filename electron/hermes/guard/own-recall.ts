// The guard's switch, by which an agent gets Palimpsest's recall in place of its provider's.

import type { Profile } from '../../../shared/hermes.ts';
import { misreadsDbPath } from '../agent-store.ts';
import { pluginState } from '../plugin-state.ts';
import { PLUGIN } from '../profile.ts';

/** Why the provider's block stays although the switch is on, if so: we would put less in its place. */
export function whyNoOwnRecall(profile: Profile): string | null {
  if (profile.problem) return `The settings cannot be read. ${profile.problem.message}`;
  if (profile.provider && profile.provider !== PLUGIN)
    return `The agent uses another provider (${profile.provider}), whose memory Palimpsest does not rank.`;
  if (profile.settings.dbPathIsRelative) return 'db_path is relative, so the agent may read another file.';
  return misreadsDbPath(profile, pluginState(profile))
    ? 'The bundled provider does not expand the variable in db_path, so it reads another file.'
    : null;
}
