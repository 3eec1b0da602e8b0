// Watches for the secrets and names of what was forgotten, in whatever wording they come back. Only keyed hashes are kept.

import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { z } from 'zod';
import { type Timestamp, toTimestamp } from '../../../shared/days.ts';
import { Failure } from '../../../shared/failure.ts';
import type { Watch } from '../../../shared/subject.ts';
import type { ShownText } from '../../../shared/trace.ts';
import type { State } from '../../platform/state.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import { currentOf, type EntryRecord, type Follower } from '../../sources/source.ts';
import { FingerprintFinder, fingerprintOf, plainWords } from '../../text/fingerprints.ts';
import { Derived } from '../derived.ts';
import type { Engine } from '../engine.ts';
import type { Memory } from '../memory.ts';
import { eachCurrent, type Named } from './stores.ts';

/** However common a word turns out to be, Review shows only so many of the entries that have it. */
const MOST_PER_WORD = 3;

/** A `capital` word counts only with a capital, so that Rose is not every rose. */
const word = z.object({ words: z.number(), hint: z.number(), hash: z.string(), capital: z.boolean() });
/** `allowed` has the hashes of the entries that had a word and were left. */
const watch = z.object({
  id: z.string(),
  since: z.string(),
  words: z.array(word),
  allowed: z.array(z.string()),
});
type Stored = z.infer<typeof watch>;

const WATCHES = {
  name: 'watched-words',
  version: 1,
  /** By the Hermes home, or the store that has none. */
  schema: z.object({ places: z.record(z.string(), z.array(watch)).default({}) }),
};

const placeOf = (memory: Memory): string =>
  (memory.profile ?? (memory.hasFacts ? memory.facts.profiles[0] : undefined))?.home ?? memory.path;

const storedFor = (memory: Memory): Stored[] => memory.state?.read(WATCHES).places[placeOf(memory)] ?? [];
const finderOf = (state: State, words: Stored['words']): FingerprintFinder =>
  new FingerprintFinder(words, (text) => state.hash(text));

/** A secret, a code, or a name by the way that it was written. A topic in ordinary words is none of these. */
function isDistinctive({ text, findings }: ShownText, sources: string[]): boolean {
  if (findings.length > 0 || /[\d@]/.test(text)) return true;
  const lower = text.toLowerCase();
  if (lower === text.toUpperCase()) return plainWords(text).length > 1;
  const isInLowerCase = sources.some((source) => source.includes(lower));
  return !isInLowerCase && (lower !== text || sources.some((source) => source.toLowerCase().includes(lower)));
}

/** Call it after erasing. `sources` are the texts that the words stood in. Returns how many are watched. */
export async function startWatch(
  engine: Engine,
  named: Named,
  given: ShownText[],
  sources: string[] = [],
): Promise<number> {
  const { state } = engine;
  const words = given.flatMap((one) => {
    const print = isDistinctive(one, sources) && fingerprintOf(one.text, (text) => state.hash(text));
    return print
      ? { ...print, capital: one.findings.length === 0 && /^[\p{Lu}\p{Ll}]+$/u.test(one.text) }
      : [];
  });
  if (words.length === 0) return 0;
  const [finder, allowed] = [finderOf(state, words), new Set<string>()];
  await eachCurrent(
    engine,
    named,
    (content) => void (finder.find(content).length > 0 && allowed.add(state.hash(content))),
    {},
  );
  const [memory, hashes] = [engine.memory(named), new Set(words.map(({ hash }) => hash))];
  state.update(WATCHES, ({ places }) => {
    for (const place of Object.keys(places)) if (!existsSync(place)) delete places[place];
    const earlier = (places[placeOf(memory)] ?? [])
      .map((one) => ({ ...one, words: one.words.filter(({ hash }) => !hashes.has(hash)) }))
      .filter((one) => one.words.length > 0);
    const id = randomUUID().slice(0, 8);
    places[placeOf(memory)] = [
      ...earlier,
      { id, since: toTimestamp(new Date()), words, allowed: [...allowed] },
    ];
  });
  memory.announce();
  return hashes.size;
}

/** The latest first. */
export const listWatches = (memory: Memory): Watch[] =>
  storedFor(memory)
    .map(({ id, since, words }) => ({ id, since, words: words.length }))
    .reverse();

export function stopWatch(memory: Memory, id: string): void {
  if (!storedFor(memory).some((one) => one.id === id))
    throw new Failure('not_found', 'There is no such watch.');
  memory.state?.update(WATCHES, ({ places }) => {
    places[placeOf(memory)] = (places[placeOf(memory)] ?? []).filter((one) => one.id !== id);
  });
  memory.announce();
}

interface Sighted {
  id: number;
  seq: number;
  forgottenAt: Timestamp;
  watch: string;
}

/** The entries that have a watched word. It keeps no text. */
class Sightings implements Follower {
  readonly found = new Map<number, { seq: number; hashes: string[] }>();
  readonly #memory: Memory;
  #stamp: string | undefined;
  #finder: FingerprintFinder | undefined;
  words = new Map<string, { capital: boolean; watch: Stored }>();

  constructor(memory: Memory) {
    this.#memory = memory;
    this.reread();
  }

  /** Says whether the watches have changed. */
  reread(): boolean {
    const { state } = this.#memory;
    const stamp = state?.stamp(WATCHES);
    if (!state || stamp === this.#stamp) return false;
    const words = storedFor(this.#memory).flatMap((watch) => watch.words.map((one) => ({ ...one, watch })));
    [this.#stamp, this.#finder] = [stamp, finderOf(state, words)];
    this.words = new Map(words.map((one) => [one.hash, one]));
    return true;
  }

  update(id: number, record: EntryRecord | undefined): void {
    const { content = '', seq = 0 } = currentOf(record) ?? {};
    const hashes = (this.#finder?.find(content) ?? []).flatMap(({ hash, start }) => {
      const { capital, watch } = this.words.get(hash) ?? {};
      const isOrdinary = capital && /\p{Ll}/u.test(content.charAt(start));
      return isOrdinary || watch?.allowed.includes(this.#memory.state?.hash(content) ?? '') ? [] : hash;
    });
    if (hashes.length > 0) this.found.set(id, { seq, hashes: [...new Set(hashes)] });
    else this.found.delete(id);
  }
}

const createSightings = (memory: Memory): Derived<Sightings> => new Derived(() => new Sightings(memory));

/** The current entries that have a watched word. It costs nothing where none is watched. */
export async function findWatched(memory: Memory): Promise<Sighted[]> {
  if (storedFor(memory).length === 0) return [];
  const sightings = await memory.current(memory.keep(createSightings));
  const pause = yieldEvery();
  for (const source of sightings.reread() ? memory.sources : []) {
    for (const [id, record] of source.list({ past: false })) {
      sightings.update(id, record);
      const paused = pause();
      if (paused) await paused;
    }
  }
  // Notes and skills first, then the newest facts.
  const rank = (id: number): number => (id < 0 ? Number.MAX_SAFE_INTEGER : id);
  const counts = new Map<string, number>();
  return [...sightings.found]
    .sort(([a], [b]) => rank(b) - rank(a))
    .flatMap(([id, { seq, hashes }]) => {
      for (const hash of hashes) counts.set(hash, (counts.get(hash) ?? 0) + 1);
      const { watch } =
        sightings.words.get(hashes.find((hash) => (counts.get(hash) ?? 0) <= MOST_PER_WORD) ?? '') ?? {};
      return watch ? { id, seq, forgottenAt: watch.since, watch: watch.id } : [];
    });
}
