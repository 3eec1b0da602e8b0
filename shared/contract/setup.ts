import { z } from 'zod';
import type { EntryKind, Ref } from '../entries.ts';
import type { Span } from '../facts.ts';
import type { Finding } from '../findings.ts';
import { SCOPES } from '../hermes.ts';
import { LIMITS } from '../limits.ts';
import type { Check, Plan, Running, SetupOverview, StepOutcome, StoreSummary } from '../setup.ts';
import { call, job, name, path, profile, text } from './call.ts';

const profiles = z.array(profile).min(1).max(1_000);

export interface StoreHit {
  store: string;
  /** The profiles that use the store. */
  profiles: string[];
  label: string;
  ref: Ref;
  kind: EntryKind;
  factId?: number;
  /** Of a skill, the paragraph that matched. */
  content: string;
  findings: Finding[];
  matches: Span[];
}

export interface SearchEverywhere {
  /** Best first. */
  hits: StoreHit[];
  total: number;
  searched: number;
  /** In a search by meaning: how many entries had their vectors, and so could be found. */
  embedded?: { done: number; total: number };
  /** Stores that could not be read, which may hold more. */
  unchecked: { store: string; message: string }[];
}

export const setupCalls = {
  'setup.overview': call({}).returns<SetupOverview>(),
  'setup.stores': call({ profile }).returns<StoreSummary[]>(),
  /** Current facts in every store of every profile. With `all`, notes and skills too. */
  'setup.search': call({
    query: text(LIMITS.query).min(1),
    all: z.boolean().optional(),
    /** In place of the word matches, the few other entries that are close in meaning, if models are on. */
    byMeaning: z.boolean().optional(),
  }).returns<SearchEverywhere>(),
  'setup.edit': call({
    profile,
    change: z.object({
      scope: z.enum(SCOPES).optional(),
      autoExtract: z.boolean().optional(),
      cronWrites: z.boolean().optional(),
      recallIndicator: z.boolean().optional(),
    }),
  }).returns<null>(),
  /** Null goes back to looking for it. */
  'setup.chooseProgram': call({ path: path.nullable() }).returns<null>(),
  'setup.plan': call({ profiles }).returns<Plan>(),
  /** Its output arrives as `setup.output` events. */
  'setup.run': call({ profiles, consent: name, job }).returns<StepOutcome[]>(),
  'setup.running': call({}).returns<Running | null>(),
  /** The answer of the latest `setup.run`, when it comes. */
  'setup.follow': call({}).returns<StepOutcome[]>(),
  'setup.decline': call({ profiles }).returns<null>(),
  'setup.ask': call({ profile, job }).returns<Check[]>(),
};

export type SetupEvent = { type: 'setup.changed' } | { type: 'setup.output'; text: string };
