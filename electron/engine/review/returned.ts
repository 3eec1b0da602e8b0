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

/** The latest texts, each with when it was forgotten once that has been looked up. */
class Texts implements Follower {
  readonly entries = new Map<number, { seq: number; content: string; forgottenAt?: Timestamp | null }>();
  /** How many wordings had been forgotten when the look-ups were made. */
  checkedAgainst = 0;

  update(id: number, record: EntryRecord | undefined): void {
    const version = currentOf(record) ?? endedWith(record);
    const known = this.entries.get(id);
    if (!version) this.entries.delete(id);
    else if (known?.content !== version.content || known.seq !== version.seq)
      this.entries.set(id, { seq: version.seq, content: version.content });
  }
}

const createTexts = (): Derived<Texts> => new Derived(() => new Texts());

/** Facts are looked up so many to a read, as each read has a cost of its own. */
const LOOK_UPS_PER_READ = 200;

/** The entries, ended ones too, whose text was once forgotten from their source. It costs nothing where nothing was. */
export async function findReturned(memory: Memory): Promise<Returned[]> {
  const wordings = memory.sources.reduce((sum, source) => sum + source.forgottenCount(), 0);
  if (wordings === 0) return [];
  const texts = await memory.current(memory.keep(createTexts));
  const stale = wordings !== texts.checkedAgainst;
  const unchecked = [...texts.entries].filter(([, { forgottenAt }]) => stale || forgottenAt === undefined);
  const pause = yieldEvery();
  for (let at = 0; at < unchecked.length; at += LOOK_UPS_PER_READ) {
    const lookUp = (): void => {
      for (const [id, entry] of unchecked.slice(at, at + LOOK_UPS_PER_READ)) {
        const source = texts.entries.has(id) ? memory.sourceOf(memory.refOf(id)) : undefined;
        entry.forgottenAt = source?.wasForgotten(entry.content)?.forgottenAt ?? null;
      }
    };
    if (memory.hasFacts) memory.facts.store.read(lookUp);
    else lookUp();
    await pause();
  }
  texts.checkedAgainst = wordings;
  const returned: Returned[] = [];
  for (const [id, { seq, forgottenAt }] of texts.entries)
    if (forgottenAt) returned.push({ id, seq, forgottenAt });
  return returned;
}
