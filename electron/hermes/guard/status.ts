// Whether a profile's guard is in place, by its files, the config and what the plugin last reported.

import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { z } from 'zod';
import type { GuardStatus } from '../../../shared/contract/guard.ts';
import { isFailure } from '../../../shared/failure.ts';
import type { Profile } from '../../../shared/hermes.ts';
import { packageRoot } from '../../platform/package-root.ts';
import { profileEnvironment, readConfig, readManagedConfig, valueAt } from '../config.ts';
import { readHint, readJsonHint } from '../files.ts';
import { whyNoOwnRecall } from './own-recall.ts';

export const GUARD = 'palimpsest-guard';
export const SHIPPED_FILES = ['plugin.yaml', '__init__.py'];

const launch = z.object({ command: z.array(z.string()).min(1), env: z.record(z.string(), z.string()) });
export type Launch = z.infer<typeof launch>;

/** Times are in seconds. */
const report = z.object({
  worked_at: z.number().default(0),
  failed_at: z.number().default(0),
  reason: z.string().default(''),
  recall_missed_at: z.number().default(0),
});

export const guardFolder = ({ home }: Profile): string => join(home, 'plugins', GUARD);
export const shippedPath = (name: string): string => join(packageRoot, 'resources', 'hermes-plugin', name);

export const readLaunch = (profile: Profile): Launch | undefined =>
  launch.safeParse(readJsonHint(join(guardFolder(profile), 'launch.json'))).data;

export const optionsPath = (profile: Profile): string => join(guardFolder(profile), 'options.json');

/** The switch lies beside the plugin, so it goes when that is removed. */
export const wantsOwnRecall = (profile: Profile): boolean =>
  valueAt(readJsonHint(optionsPath(profile)), ['recall']) === true;

const REASONS = new Map([
  ['start', 'Palimpsest could not be started. It may have been moved or removed.'],
  ['stopped', 'Palimpsest stopped without answering.'],
  ['timeout', 'Palimpsest did not answer in time.'],
  ['format', 'Hermes sent a request in a format that the guard does not know.'],
  ['protocol', 'The plugin is from another release of Palimpsest.'],
  ['old_hermes', 'This Hermes is too old to let a plugin filter requests.'],
]);

export const whyFailed = (code: string): string =>
  REASONS.get(code) ??
  `Palimpsest could not filter a request (${/^\w{1,30}$/.test(code) ? code : 'internal'}).`;

function configProblem({ home }: Profile): string | null {
  try {
    const layers = [readManagedConfig(profileEnvironment(home, process.env)), readConfig(home)];
    const lists = (key: string): boolean => {
      const names = layers.map((values) => valueAt(values, ['plugins', key])).find((value) => value != null);
      return Array.isArray(names) && names.includes(GUARD);
    };
    return lists('enabled') && !lists('disabled') ? null : 'It is not enabled in config.yaml.';
  } catch (error) {
    if (isFailure(error)) return error.message;
    throw error;
  }
}

function filesProblem(profile: Profile): string | null {
  const command = readLaunch(profile)?.command;
  if (!command?.filter((part) => isAbsolute(part)).every((path) => existsSync(path)))
    return whyFailed('start');
  const isOurs = (name: string): boolean =>
    readHint(join(guardFolder(profile), name)) === readHint(shippedPath(name));
  return SHIPPED_FILES.every(isOurs) ? null : 'Its files differ from those of this release.';
}

export function guardStatus(profile: Profile): GuardStatus {
  const folder = guardFolder(profile);
  const status = {
    profile: profile.name,
    folder,
    installed: false,
    working: false,
    problem: null,
    workedAt: null,
    lastFailure: null,
    recall: false,
    recallProblem: null,
    recallMissedAt: null,
  };
  if (!existsSync(join(folder, '__init__.py'))) return status;
  const last = report.safeParse(readJsonHint(join(folder, 'status.json'))).data ?? report.parse({});
  const failing = last.failed_at > last.worked_at ? whyFailed(last.reason) : null;
  const problem = configProblem(profile) ?? filesProblem(profile) ?? failing;
  const recall = wantsOwnRecall(profile);
  return {
    ...status,
    recall,
    recallProblem: recall ? whyNoOwnRecall(profile) : null,
    recallMissedAt: (recall && last.recall_missed_at * 1000) || null,
    installed: true,
    working: problem === null,
    problem,
    workedAt: last.worked_at * 1000 || null,
    lastFailure: last.failed_at ? { at: last.failed_at * 1000, reason: whyFailed(last.reason) } : null,
  };
}
