import type { Timestamp } from '../../shared/days.ts';
import { breather } from '../isolate/breathe.ts';
import type { Follower } from '../memory/feed.ts';
import { forgottenCount, forgottenMatcher } from '../memory/forget/ledger.ts';
import type { Memory } from '../memory/memory.ts';
import type { FactRecord } from '../store/index.ts';

interface Returned {
  factId: number;
  seq: number;
  forgottenAt: Timestamp;
}

/** The current texts, each with when it was forgotten once that has been looked up. */
class Texts implements Follower {
  readonly facts = new Map<number, { seq: number; content: string; forgottenAt?: Timestamp | null }>();
  /** How many wordings had been forgotten when the look-ups were made. */
  checkedAgainst = 0;

  update(factId: number, record: FactRecord | undefined): void {
    const version = record?.fact ? record.versions.find(({ status }) => status === 'current') : undefined;
    const known = this.facts.get(factId);
    if (!version) this.facts.delete(factId);
    else if (known?.content !== version.content || known.seq !== version.seq)
      this.facts.set(factId, { seq: version.seq, content: version.content });
  }
}

const createTexts = (): Texts => new Texts();

/** The current facts whose text was once forgotten. It costs nothing where nothing was. */
export async function findReturned(memory: Memory): Promise<Returned[]> {
  const { store, state } = memory;
  const wordings = forgottenCount(store, state);
  if (wordings === 0) return [];
  const texts = await memory.current(memory.derive(createTexts));
  const stale = wordings !== texts.checkedAgainst;
  const whenForgotten = forgottenMatcher(store, state);
  const breathe = breather();
  const returned: Returned[] = [];
  for (const [factId, fact] of texts.facts) {
    if (stale || fact.forgottenAt === undefined) {
      fact.forgottenAt = whenForgotten(fact.content) ?? null;
      await breathe();
    }
    if (fact.forgottenAt) returned.push({ factId, seq: fact.seq, forgottenAt: fact.forgottenAt });
  }
  texts.checkedAgainst = wordings;
  return returned;
}
