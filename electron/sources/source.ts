// What the engine needs of any place in which an agent's memory is kept.

import type { ForgetReceipt } from '../../shared/contract/forget.ts';
import type { Edited, EntryDraft } from '../../shared/contract/memory.ts';
import type { Timestamp } from '../../shared/days.ts';
import type { EntryKind, Ref } from '../../shared/entries.ts';
import type { Fact, ForgottenBefore, Span, Wording } from '../../shared/facts.ts';
import type { Match } from '../../shared/trace.ts';
import type { Work } from '../platform/jobs.ts';

/** All that a source knows of one entry. */
export interface EntryRecord {
  kind: EntryKind;
  /** By seq, and never empty. A source with no history gives one. */
  versions: Wording[];
  /** Trust and counters, which only a current fact has. */
  fact: Fact | null;
  merge: { mergedAt: Timestamp } | null;
  /** For an entry that is found by its parts and not as a whole. */
  parts?: Span[];
}

export const currentOf = <W extends Wording>(record: { versions: W[] } | undefined): W | undefined =>
  record?.versions.find(({ status }) => status === 'current');

/** The wording with which an entry ended. Undefined while it is current, and once it is merged into another. */
export function endedWith<W extends Wording>(
  record: { versions: W[]; merge: unknown } | undefined,
): W | undefined {
  if (!record || record.merge || currentOf(record)) return undefined;
  const head = record.versions.filter(({ status }) => status !== 'corrected').at(-1);
  return head?.status === 'ended' ? head : undefined;
}

/**
 * Something in RAM that is derived from entries, such as an index. It knows them by number: a fact by
 * its own, and any other entry by a negative one that lasts as long as the entry does in this process.
 */
export interface Follower {
  /** `record` is undefined if the entry is gone or never was. The same news may come twice. */
  update(id: number, record: EntryRecord | undefined): void;
}

export interface Snapshot {
  past: boolean;
  /** The current facts that are worth reading, and how many others there are. */
  only?: { factIds: number[]; unread: number };
}

/** Lists entries, and reports changes to them. */
export interface Feed {
  /** One pass, for a command that asks once. Without `past`, only what is current need be read. */
  list(options: Snapshot): Iterable<[number, EntryRecord]>;
  /** Tells `follower` of every entry, and from then on of every change. */
  follow(follower: Follower, work: Work): Promise<void>;
  unfollow(follower: Follower): void;
  /** Resolves once followers have seen all that was written before the call. */
  sync(): Promise<void>;
  /** `erased` says that text has gone for good, and must leave RAM too. */
  onChange(listener: (change: { erased: boolean }) => void): void;
}

/** One thing to erase, as the user was shown it. */
export type Cut = Match<string> | { type: 'skill'; ref: Ref; content: string; otherFiles: string[] };

export const cutsOf = <Type extends Cut['type']>(cuts: Cut[], type: Type): Extract<Cut, { type: Type }>[] =>
  cuts.filter((cut): cut is Extract<Cut, { type: Type }> => cut.type === type);

/** What is about to be forgotten, and so is not offered as a copy. */
export interface Leaving {
  facts?: { store: string; factIds: number[] };
  notes: { path: string; entry: string }[];
  folders: string[];
  rows?: { path: string; rowId: string }[];
}

export interface Erased {
  /** How many of the cuts were made. One whose text has changed since it was shown is not. */
  count: number;
  /** What reading the place afterwards showed. */
  receipt?: Partial<ForgetReceipt>;
}

export interface EraseOptions extends Work {
  /** For a caller who named the entries, and was shown nothing. */
  evenIfChanged?: boolean;
}

export interface Source {
  /** What erasing these entries whole would take. It writes nothing. */
  planErasure(refs: Ref[]): Cut[] | Promise<Cut[]>;
  erase(cuts: Cut[], options: EraseOptions): Promise<Erased>;
}

/** A source whose entries are in the list of everything that the agent remembers. */
export interface ListedSource extends Source, Feed {
  /**
   * All of the draft is written, or none. It fails as `stale` if the entry has moved past `revision`, and as
   * `unsupported` for a kind that `KIND_CAN` does not let be edited.
   */
  edit(ref: Ref, revision: string, draft: EntryDraft): Promise<Edited>;
  wasForgotten(text: string): ForgottenBefore | undefined;
  /** Grows whenever `wasForgotten` would recognise more. 0 if it recognises nothing. */
  forgottenCount(): number;
}
