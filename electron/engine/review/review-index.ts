import { dayNumber, parseTimestamp } from '../../../shared/days.ts';
import { type Seen, seenAt } from '../../../shared/entries.ts';
import type { Wording } from '../../../shared/facts.ts';
import { splitTag } from '../../../shared/notes.ts';
import type { JunkReason } from '../../../shared/review.ts';
import { EntryNumbers } from '../../index/entry-numbers.ts';
import type { Work } from '../../platform/jobs.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import { readFact } from '../../sources/facts/store/index.ts';
import type { EntryRecord, Follower } from '../../sources/source.ts';
import { currentOf } from '../../sources/source.ts';
import { checksum } from '../../text/checksum.ts';
import { Derived } from '../derived.ts';
import type { Memory } from '../memory.ts';
import type { Claim } from './claims/claims.ts';
import { preferenceCore } from './claims/duplicates.ts';
import { readClaim } from './claims/read-claim.ts';
import { junkReason } from './junk.ts';
import { PairIndex } from './pair-index.ts';
import { type Passing, readPassing } from './passing.ts';

/** A current fact or a note, as far as the detectors need it. */
export interface Noted {
  id: number;
  seq: number;
  trust: number;
  /** Sorts entries by when they began, as far as that is known. */
  began: number;
  inferred: boolean;
  junk: JunkReason | undefined;
}

/** A note is in every prompt, which no trust can better. */
const NOTE_TRUST = 1;
const SLOTS_PER_REPORT = 2_048;
const [SLOT, SUM, SEQ, TRUST, BEGAN, INFERRED] = [0, 1, 2, 3, 4, 5];

const beganAt = ({ validFrom, recordedOn, recordedAt }: Wording): number =>
  1e10 * (dayNumber(validFrom ?? recordedOn) || 0) + (parseTimestamp(recordedAt).getTime() / 1_000 || 0);

/**
 * What the detectors know, kept up to date one entry at a time. It holds numbers, and reads a text again when it must.
 * Skills are orders and not claims, so it has none.
 */
export class ReviewIndex implements Follower {
  readonly pairs = new PairIndex((slot) => this.#claimOf(this.idAt(slot)));
  /** The entries that say something which will not last. */
  readonly passing = new Map<number, Passing>();
  /** By slot, a hash of the preference that the entry states. */
  readonly preferences = new Map<number, number>();
  readonly textOf: (id: number) => string | undefined;
  readonly #numbers = new EntryNumbers(6);
  /** By slot. Junk is in no pair, and so has none. */
  readonly #ids: number[] = [];
  readonly #junk = new Map<number, JunkReason>();
  readonly #tokens = new Map<number, object>();
  #turn: Promise<void> = Promise.resolve();

  constructor(textOf: (id: number) => string | undefined) {
    this.textOf = textOf;
  }

  update(id: number, record: EntryRecord | undefined): void {
    const version = record?.kind === 'skill' ? undefined : currentOf(record);
    const sum = version && checksum(version.content);
    const changed = sum !== this.#numbers.get(id, SUM);
    if (changed) this.#remove(id);
    if (!version || sum === undefined) return;
    const slot = changed ? this.#read(id, version) : this.slotOf(id);
    const inferred = Number(version.source.origin === 'inferred');
    const trust = record?.fact?.trust ?? NOTE_TRUST;
    this.#numbers.set(id, [slot, sum, version.seq, trust, beganAt(version), inferred]);
  }

  /** -1 if it has none. */
  slotOf(id: number): number {
    return this.#numbers.get(id, SLOT) ?? -1;
  }

  idAt(slot: number): number {
    return this.#ids[slot] as number;
  }

  entry(id: number): Noted {
    const number = (column: number): number => this.#numbers.get(id, column) ?? 0;
    const [seq, trust, began] = [number(SEQ), number(TRUST), number(BEGAN)];
    return { id, seq, trust, began, inferred: number(INFERRED) === 1, junk: this.#junk.get(id) };
  }

  /** Of all entries but junk. */
  ids(): number[] {
    return this.#ids.filter((id, slot) => this.slotOf(id) === slot);
  }

  /** A key for a `WeakMap`, which lasts until the entry's text changes or goes. */
  tokenOf(id: number): object {
    const token = this.#tokens.get(id) ?? {};
    if (this.slotOf(id) >= 0) this.#tokens.set(id, token);
    return token;
  }

  /** The junk, the inferences and those with less than `minTrust`. */
  doubtful(minTrust: number): Noted[] {
    const numbers = this.#numbers;
    const others = this.#ids.filter(
      (id, slot) =>
        ((numbers.get(id, TRUST) ?? minTrust) < minTrust || numbers.get(id, INFERRED)) &&
        this.slotOf(id) === slot,
    );
    return [...this.#junk.keys(), ...others].map((id) => this.entry(id));
  }

  /** Finds the pairs of all that has come or gone. `mirrors` are nobody's neighbours. Callers take turns. */
  settle(mirrors: Iterable<number>, { signal, progress }: Work = {}): Promise<void> {
    const settled = this.#turn.then(async () => {
      const pause = yieldEvery(signal);
      this.pairs.hide(new Set([...mirrors].map((id) => this.slotOf(id))));
      for (const { done, total } of this.pairs.settle()) {
        if (done % SLOTS_PER_REPORT === 0) progress?.({ label: 'Comparing the facts', done, total });
        const paused = pause();
        if (paused) await paused;
      }
    });
    this.#turn = settled.catch(() => {});
    return settled;
  }

  #claimOf(id: number): Claim | undefined {
    const text = this.textOf(id);
    const isKnown = text !== undefined && checksum(text) === this.#numbers.get(id, SUM);
    return isKnown ? readClaim(splitTag(text).text) : undefined;
  }

  /** Returns its slot. */
  #read(id: number, { content, recordedOn }: Wording): number {
    const { text } = splitTag(content);
    const claim = readClaim(text);
    const junk = junkReason(text, claim);
    if (junk) {
      this.#junk.set(id, junk);
      return -1;
    }
    const passing = readPassing(content, claim.language, recordedOn);
    if (passing) this.passing.set(id, passing);
    const slot = this.pairs.add(claim);
    this.#ids[slot] = id;
    const core = preferenceCore(claim);
    if (core) this.preferences.set(slot, checksum(core));
    return slot;
  }

  #remove(id: number): void {
    const slot = this.slotOf(id);
    if (slot >= 0) this.pairs.remove(slot);
    this.preferences.delete(slot);
    for (const kept of [this.#numbers, this.#junk, this.#tokens, this.passing]) kept.delete(id);
  }
}

export const createReviewIndex = (memory: Memory): Derived<ReviewIndex> =>
  new Derived(
    () => new ReviewIndex((id) => (id < 0 ? memory.document(id) : readFact(memory.facts.store, id))?.content),
  );

export async function reviewIndexOf(memory: Memory, work?: Work): Promise<ReviewIndex> {
  const reviewed = await memory.current(memory.keep(createReviewIndex), work);
  await reviewed.settle(memory.copiesOfNotes(), work);
  return reviewed;
}

export const seenOf = (memory: Memory, { id, seq }: Noted): Seen => seenAt(memory.refOf(id), seq);
