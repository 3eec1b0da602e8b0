import type { Ref } from '../entries.ts';
import type { OpenChat } from '../open-chats.ts';
import { call, id, profile, store } from './call.ts';

/** Something that a person did, and that can be taken back. */
export interface Action {
  id: number;
  /** Such as "the correction of fact #80". It holds no memory text. */
  name: string;
}

/** An answer to a call that may have written. */
export interface Undoable {
  /** Absent if nothing was written, or if it cannot be taken back. */
  action?: Action;
  /** The chats that had a text which this outdated, and have not ended. None where the guard works. */
  openChats?: OpenChat[];
  /** What went wrong beside it, though it was done. */
  warnings?: string[];
}

export interface Undone extends Action {
  /** The facts that are as they were again. */
  refs: Ref[];
  /** Those that another writer has changed since, which were left. */
  skipped: { ref: Ref; factId: number; reason: string }[];
}

const open = { store: store.optional(), profile: profile.optional() };

export const undoCalls = {
  /** What Undo would take back in this memory. */
  'undo.next': call(open).returns<Action | null>(),
  /** Null if there is nothing to take back. With `action`, it is refused unless that is the last one. */
  'undo.last': call({ ...open, action: id.optional() }).returns<Undone | null>(),
};
