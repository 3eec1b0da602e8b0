import type { Day, Timestamp } from './days.ts';
import type { Fact, Span, UndeterminedReason, Version } from './facts.ts';
import type { Finding } from './findings.ts';

/** A version as lists show it. */
export interface FactRow extends Version {
  /** The fact's trust if this version is current, else as saved with it, else the default. */
  trust: number;
  findings: Finding[];
  /** Where a search matched `content`. */
  matches: Span[];
  score?: number;
  /** Set on rows of the undetermined group. */
  undetermined?: UndeterminedReason;
}

export interface FactPage {
  rows: FactRow[];
  total: number;
  undeterminedTotal: number;
  /** The index is still being built: these are plain word matches, and `stores.changed` follows. */
  provisional: boolean;
}

export interface ScreenedVersion extends Version {
  findings: Finding[];
}

export interface FactDetail {
  factId: number;
  state: 'current' | 'ended' | 'merged' | 'forgotten';
  /** Names what the user is looking at. An edit that carries it fails as `stale` if the fact moved on. */
  revision: string;
  /** Null unless it is current. */
  fact: Fact | null;
  /** By seq, corrected ones included. */
  versions: ScreenedVersion[];
  entities: { entityId: number; name: string }[];
  confirmations: number;
  canRevert: boolean;
  mergedInto: number | null;
  mergedFrom: number[];
  forgottenAt: Timestamp | null;
}

export interface Facets {
  categories: { name: string; count: number }[];
  /** A version's platform, else its `via`, else `unknown`. */
  sources: { name: string; count: number }[];
}

/** How many versions began or ended on each day that had any, oldest first. */
export type Activity = { day: Day; count: number }[];

export type QuarantineGroup = 'withheld' | 'reaching' | 'harmless';

export interface QuarantineItem {
  row: FactRow;
  revision: string;
  withheld: boolean;
  dangerous: boolean;
  group: QuarantineGroup;
}
