import { z } from 'zod';
import { call, profile } from './call.ts';

export interface GuardStatus {
  profile: string;
  /** Where the plugin is, or would be. */
  folder: string;
  installed: boolean;
  /** It is enabled and whole, and has not failed since it last filtered a request. */
  working: boolean;
  /** Why an installed one is not working. */
  problem: string | null;
  /** When Hermes last used it, to within a minute, in milliseconds since 1970. Null until Hermes has loaded it. */
  workedAt: number | null;
  /** The last time that a request went out unfiltered. */
  lastFailure: { at: number; reason: string } | null;
  /** The switch by which the agent gets Palimpsest's recall in place of its provider's. */
  recall: boolean;
  /** Why the provider's stays although the switch is on. */
  recallProblem: string | null;
  /** The last time that our recall failed or came too late for a turn. */
  recallMissedAt: number | null;
}

export const guardCalls = {
  /** For each profile that has a home. */
  'guard.status': call({}).returns<GuardStatus[]>(),
  /** It also repairs one. */
  'guard.install': call({ profile }).returns<GuardStatus>(),
  'guard.recall': call({ profile, on: z.boolean() }).returns<GuardStatus>(),
  'guard.remove': call({ profile }).returns<GuardStatus>(),
};
