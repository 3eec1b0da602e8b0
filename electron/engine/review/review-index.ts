import type { JunkReason } from '../../../shared/contract/review.ts';
import type { Work } from '../../platform/jobs.ts';
import type { EntryRecord, Follower } from '../../sources/source.ts';
import { currentOf } from '../../sources/source.ts';
import { Derived } from '../derived.ts';
import type { Memory } from '../memory.ts';
import { ClaimIndex } from './claim-index.ts';
import { readClaim } from './claims/read-claim.ts';
import { junkReason } from './junk.ts';

/** A current fact or a note, as far as the detectors need it. */
export interface Noted {
  id: number;
  seq: number;
  content: string;
  trust: number;
  /** Sorts entries by when they began, as far as that is known. */
  began: string;
  inferred: boolean;
  junk: JunkReason | undefined;
}

/** A note is in every prompt, which no trust can better. */
const NOTE_TRUST = 1;

/** What the detectors have found, kept up to date one entry at a time. Skills are orders and not claims, so it has none. */
export class ReviewIndex implements Follower {
  readonly entries = new Map<number, Noted>();
  readonly index = new ClaimIndex();

  update(id: number, record: EntryRecord | undefined): void {
    const version = record?.kind === 'skill' ? undefined : currentOf(record);
    if (!version) {
      this.entries.delete(id);
      this.index.remove(id);
      return;
    }
    const { content, seq } = version;
    const known = this.entries.get(id);
    this.entries.set(id, {
      id,
      seq,
      content,
      trust: record?.fact?.trust ?? NOTE_TRUST,
      began: `${version.validFrom ?? version.recordedOn} ${version.recordedAt}`,
      inferred: version.source.origin === 'inferred',
      junk: known?.content === content ? known.junk : this.#read(id, content),
    });
  }

  #read(id: number, content: string): JunkReason | undefined {
    const claim = readClaim(content);
    const junk = junkReason(content, claim);
    if (junk) this.index.remove(id);
    else this.index.add(id, content, claim);
    return junk;
  }
}

export const createReviewIndex = (): Derived<ReviewIndex> => new Derived(() => new ReviewIndex());

export async function reviewIndexOf(memory: Memory, work?: Work): Promise<ReviewIndex> {
  const reviewed = await memory.current(memory.keep(createReviewIndex), work);
  reviewed.index.trim();
  return reviewed;
}
