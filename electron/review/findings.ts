import type { JunkReason } from '../../shared/contract/review.ts';
import type { Derived, Follower } from '../memory/feed.ts';
import type { Memory } from '../memory/memory.ts';
import type { FactRecord } from '../store/index.ts';
import { ClaimIndex } from './claim-index.ts';
import { junkReason } from './junk.ts';
import { readClaim } from './read-claim.ts';

/** A current fact, as far as the detectors need it. */
export interface Noted {
  factId: number;
  seq: number;
  content: string;
  trust: number;
  /** Sorts facts by when they began, as far as that is known. */
  began: string;
  inferred: boolean;
  junk: JunkReason | undefined;
}

/** What the detectors have found, kept up to date one fact at a time. */
export class Findings implements Follower {
  readonly facts = new Map<number, Noted>();
  readonly index = new ClaimIndex();

  update(factId: number, record: FactRecord | undefined): void {
    const version = record?.versions.find(({ status }) => status === 'current');
    if (!record?.fact || !version) {
      this.facts.delete(factId);
      this.index.remove(factId);
      return;
    }
    const { content, trust } = record.fact;
    const known = this.facts.get(factId);
    this.facts.set(factId, {
      factId,
      seq: version.seq,
      content,
      trust,
      began: `${version.validFrom ?? version.recordedOn} ${version.recordedAt}`,
      inferred: version.source.origin === 'inferred',
      junk: known?.content === content ? known.junk : this.#read(factId, content),
    });
  }

  #read(factId: number, content: string): JunkReason | undefined {
    const claim = readClaim(content);
    const junk = junkReason(content, claim);
    if (junk) this.index.remove(factId);
    else this.index.add(factId, content, claim);
    return junk;
  }
}

const createFindings = (): Findings => new Findings();

export const derivedFindings = (memory: Memory): Derived<Findings> => memory.derive(createFindings);

export async function findingsOf(memory: Memory): Promise<Findings> {
  const findings = await memory.current(derivedFindings(memory));
  findings.index.trim();
  return findings;
}
