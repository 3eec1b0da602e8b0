import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const REJECT_SCRIPT = 'plugins/hermes-dreaming/skills/dreaming/scripts/dream-reject.py';

/** A home's files where the dreaming plugin is installed and has written `json`, by path. */
export const dreamingFiles = (json: Record<string, unknown> = {}): Record<string, string> => ({
  [REJECT_SCRIPT]: readFileSync(join(import.meta.dirname, 'dream-reject.py'), 'utf8'),
  ...Object.fromEntries(Object.entries(json).map(([path, value]) => [path, JSON.stringify(value)])),
});
