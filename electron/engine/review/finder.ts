import type { ReviewItem } from '../../../shared/review.ts';
import type { Work } from '../../platform/jobs.ts';
import type { Memory } from '../memory.ts';
import type { IsDismissed } from './review-state.ts';

export interface Search {
  memory: Memory;
  /** The facts that mirror a note. The note stands for both, so no item names one of these. */
  mirrors: Set<number>;
  /** The inbox drops dismissed items itself. This is for a finder whose other items depend on one. */
  dismissed: IsDismissed;
  work?: Work | undefined;
}

/**
 * Hands the inbox its items of some kinds, in any order. It is asked after every change to the memory, so it keeps
 * what is costly in a follower, and it calls `memory.announce()` when it has more to say, as when vectors arrive.
 */
export type Finder = (search: Search) => Promise<ReviewItem[]>;
