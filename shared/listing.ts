import type { Day, Timestamp } from './days.ts';
import type { EntryKind, Ref } from './entries.ts';
import type { Fact, Span, UndeterminedReason, Version, Wording } from './facts.ts';
import type { Finding } from './findings.ts';
import type { Unsent } from './notes.ts';
import type { ShownText } from './trace.ts';

interface Listed {
  ref: Ref;
  findings: Finding[];
  /** Where a search matched `content`. */
  matches: Span[];
  /** How well the words match. */
  score?: number;
  /** It lacks the words of the search, and a model found it close. */
  byMeaning?: true;
  /** Where the models have read it: the reranker's answer, and how near its vector is if it has one. */
  meaning?: { logit: number; cosine: number | null };
  /** Set on rows of the undetermined group. */
  undetermined?: UndeterminedReason;
  /** A note and the fact that mirrors it name each other. They are one memory, kept twice. */
  mirror?: Ref;
}

/** A version as lists show it. */
export interface FactRow extends Version, Listed {
  kind: 'fact';
  /** The fact's trust if this version is current, else as saved with it, else the default. */
  trust: number;
}

/** Any entry but a fact of the store. It was there when it was recorded, and may be older. */
export interface DocumentRow extends Wording, Listed {
  kind: Exclude<EntryKind, 'fact'>;
  /** A note's file, or a skill's name. */
  place: string;
  /** What stands for it in a list: all of a note; a skill's description, or the paragraph that matters. */
  excerpt: Span;
  /** An edit that carries it fails as `stale` if the text has moved on. */
  revision: string;
  unsent?: Unsent;
}

export type EntryRow = FactRow | DocumentRow;

export const isFactRow = (row: EntryRow): row is FactRow => row.kind === 'fact';

/** The text to list for a row, with what is marked in it. */
export function excerptOf(row: EntryRow): ShownText {
  const { content, findings, matches } = row;
  return row.kind === 'skill' ? partOf(row, row.excerpt) : { text: content, findings, matches };
}

/** A stretch of a row's text, with what is marked in it. */
export function partOf({ content, findings, matches }: EntryRow, { start, end }: Span): ShownText {
  const within = <S extends Span>(spans: S[]): S[] =>
    spans
      .filter((span) => span.end > start && span.start < end)
      .map((span) => ({
        ...span,
        start: Math.max(span.start, start) - start,
        end: Math.min(span.end, end) - start,
      }));
  return { text: content.slice(start, end), findings: within(findings), matches: within(matches) };
}

export interface DocumentDetail extends DocumentRow {
  /** The file that holds it. */
  path: string;
  /** A skill's other files, which go with it. */
  otherFiles: string[];
  /** The short form that the agent is sent in its place, if it has one. */
  abstract?: ShownText | undefined;
}

export interface EntryPage {
  rows: EntryRow[];
  total: number;
  undeterminedTotal: number;
  /** The index is still being built: these are plain word matches, and `stores.changed` follows. */
  provisional: boolean;
  /** In a search by meaning: how many entries had their vectors, and so could be found. */
  embedded?: { done: number; total: number };
  /** Why these are only word matches, although models are on. */
  meaningProblem?: string;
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
  /** Why the screen would refuse the text that a revert brings back, if so. */
  revertRefusal: string | null;
  /** A change always restarts trust and counts. In a newer file, so does a correction of the text. */
  correctionRestartsTrust: boolean;
  mergedInto: number | null;
  mergedFrom: number[];
  forgottenAt: Timestamp | null;
}

export interface Facets {
  kinds: { name: EntryKind; count: number }[];
  categories: { name: string; count: number }[];
  /** A version's platform, else its `via`, else `unknown`. */
  sources: { name: string; count: number }[];
}

/** How many versions began or ended on each day that had any, oldest first. */
export type Activity = { day: Day; count: number }[];

/** `blocked` and `unread` hold notes: those that Hermes's scan stops, and those of a file that it leaves out. */
export type QuarantineGroup = 'withheld' | 'reaching' | 'harmless' | 'blocked' | 'unread';

export interface QuarantineItem {
  row: EntryRow;
  revision: string;
  withheld: boolean;
  dangerous: boolean;
  group: QuarantineGroup;
}
