import type { Timestamp } from '../../../shared/days.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import type { EntryRecord, Follower } from '../../sources/source.ts';
import { currentOf, endedWith } from '../../sources/source.ts';
import { Derived } from '../derived.ts';
import type { Memory } from '../memory.ts';

interface Returned {
  id: number;
  seq: number;
  forgottenAt: Timestamp;
}

/** The entries whose text was forgotten. It keeps nothing of the others. */
class Forgotten implements Follower {
  readonly found = new Map<number, Returned>();
  /** How many wordings had been forgotten when all entries were looked up. */
  checkedAgainst: number;
  readonly #memory: Memory;

  constructor(memory: Memory) {
    this.#memory = memory;
    this.checkedAgainst = countForgotten(memory);
  }

  update(id: number, record: EntryRecord | undefined): void {
    const memory = this.#memory;
    const version = currentOf(record) ?? endedWith(record);
    const isThere = version && (id >= 0 || memory.document(id));
    const before = isThere && memory.sourceOf(memory.refOf(id)).wasForgotten(version.content);
    if (before) this.found.set(id, { id, seq: version.seq, forgottenAt: before.forgottenAt });
    else this.found.delete(id);
  }
}

const countForgotten = ({ sources }: Memory): number =>
  sources.reduce((sum, source) => sum + source.forgottenCount(), 0);

const createForgotten = (memory: Memory): Derived<Forgotten> => new Derived(() => new Forgotten(memory));

/** Facts are looked up so many to a read, as each read has a cost of its own. */
const LOOK_UPS_PER_READ = 200;

async function lookUpAll(memory: Memory, forgotten: Forgotten): Promise<void> {
  const pause = yieldEvery();
  const lookUp = (records: Iterator<[number, EntryRecord]>): boolean => {
    for (let count = 0; count < LOOK_UPS_PER_READ; count++) {
      const next = records.next();
      if (next.done) return false;
      forgotten.update(...next.value);
    }
    return true;
  };
  for (const source of memory.sources) {
    const records = source.list({ past: true })[Symbol.iterator]();
    while (memory.hasFacts ? memory.facts.store.read(() => lookUp(records)) : lookUp(records)) await pause();
  }
}

/** The entries, ended ones too, whose text was once forgotten from their source. It costs nothing where nothing was. */
export async function findReturned(memory: Memory): Promise<Returned[]> {
  const wordings = countForgotten(memory);
  if (wordings === 0) return [];
  const forgotten = await memory.current(memory.keep(createForgotten));
  if (wordings !== forgotten.checkedAgainst) await lookUpAll(memory, forgotten);
  forgotten.checkedAgainst = wordings;
  return [...forgotten.found.values()];
}
