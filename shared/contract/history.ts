import type { EntryKind, Ref } from '../entries.ts';
import type { ScreenedVersion } from '../listing.ts';
import { call, id, memory, name, ref } from './call.ts';
import type { Edited } from './memory.ts';

/** Numbered from 1. Those of a note or a skill have the fact id 0. */
export interface RebuiltVersion extends ScreenedVersion {
  /** What the version before it said, and this one does not. Secrets are masked. */
  dropped: string[];
}

/** The past of an entry whose source keeps none, as the agent's chats tell it. */
export interface RebuiltTimeline {
  /** Of its last wording. */
  ref: Ref;
  kind: EntryKind;
  /** A note's file, or a skill's name. */
  place: string;
  /** A restore that carries it fails as `stale` if the entry has moved on. */
  revision: string;
  /** False for a skill that is gone, whose other files are not on record. */
  canRestore: boolean;
  versions: RebuiltVersion[];
}

export const historyCalls = {
  /** Null if the chats say nothing of it, or its store has a history of its own. `problem` says why they cannot be read. */
  'history.timeline': call({ ...memory, ref }).returns<{
    timeline: RebuiltTimeline | null;
    problem: string | null;
  }>(),
  /** Makes an earlier wording the current one, and puts back a note or a fact that is gone. */
  'history.restore': call({ ...memory, ref, revision: name, seq: id }).returns<Edited>(),
};
