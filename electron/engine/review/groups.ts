import type { ConflictReason } from '../../../shared/review.ts';
import type { Memory } from '../memory.ts';
import type { Comparison } from './claims/compare.ts';
import { type Noted, type ReviewIndex, reviewIndexOf } from './review-index.ts';

/** A claim with more rivals than this is one of a list or a log, such as readings taken day by day. */
const MOST_RIVALS = 4;
/** So many facts with one preference at their core are one group, whatever plain words each adds. */
const REPEATED_OFTEN = 20;

export interface ConflictPair {
  /** The older first. */
  facts: [Noted, Noted];
  /** For each of the two, the other facts that say the same. */
  copies: [Noted[], Noted[]];
  reason: ConflictReason;
  /** If not, the inbox only calls them related. */
  isSure: boolean;
  /** From 0 to 1: how much of their wording they share. */
  overlap: number;
}

export interface Groups {
  /** The fact that is best to keep comes first in each. */
  duplicates: Noted[][];
  conflicts: ConflictPair[];
}

export const byAge = (a: Noted, b: Noted): number => a.began - b.began || Math.abs(a.id) - Math.abs(b.id);
const byMerit = (a: Noted, b: Noted): number => b.trust - a.trust || byAge(a, b);

/** The slots of each preference that is stated often. */
function repeatedPreferences({ preferences }: ReviewIndex): number[][] {
  const counts = new Map<number, number>();
  for (const core of preferences.values()) counts.set(core, (counts.get(core) ?? 0) + 1);
  const often = new Map(
    [...counts].flatMap(([core, count]) => (count >= REPEATED_OFTEN ? [[core, [] as number[]]] : [])),
  );
  for (const [slot, core] of preferences) often.get(core)?.push(slot);
  return [...often.values()];
}

/** By slot, each linked fact's group of duplicates, which may be itself alone. */
function groupDuplicates(reviewed: ReviewIndex, absent: Set<number>): Map<number, Noted[]> {
  const { links } = reviewed.pairs;
  const groups = new Map<number, Noted[]>();
  const families = new Map(
    repeatedPreferences(reviewed).flatMap((family) => family.map((slot) => [slot, family])),
  );
  const joined = new Set<number[]>();
  for (const first of [...links.keys(), ...families.keys()]) {
    if (groups.has(first) || absent.has(reviewed.idAt(first))) continue;
    const group: Noted[] = [];
    const reached = new Set([first]);
    for (const slot of reached) {
      if (absent.has(reviewed.idAt(slot))) continue;
      group.push(reviewed.entry(reviewed.idAt(slot)));
      groups.set(slot, group);
      const family = families.get(slot);
      if (family && !joined.has(family)) {
        joined.add(family);
        for (const other of family) reached.add(other);
      }
      for (const [other, { relation }] of links.get(slot) ?? [])
        if (relation === 'duplicate') reached.add(other);
    }
    group.sort(byMerit);
  }
  return groups;
}

type Rivalry = { facts: [Noted, Noted]; comparison: Comparison & { relation: 'conflict' } };

/** For each group, its closest conflict with each other group. */
function findRivals(
  reviewed: ReviewIndex,
  groups: Map<number, Noted[]>,
): Map<Noted[], Map<Noted[], Rivalry>> {
  const entryAt = (slot: number): Noted => reviewed.entry(reviewed.idAt(slot));
  const rivals = new Map<Noted[], Map<Noted[], Rivalry>>();
  for (const [slot, links] of [...reviewed.pairs.links].sort(([a], [b]) => a - b)) {
    for (const [other, comparison] of links) {
      const [ours, theirs] = [groups.get(slot), groups.get(other)];
      if (comparison.relation !== 'conflict' || !ours || !theirs || ours === theirs) continue;
      const known = rivals.get(ours) ?? new Map<Noted[], Rivalry>();
      rivals.set(ours, known);
      if (comparison.overlap <= (known.get(theirs)?.comparison.overlap ?? -1)) continue;
      known.set(theirs, { facts: [entryAt(slot), entryAt(other)], comparison });
    }
  }
  return rivals;
}

/** `absent` are left out, as a mirror is beside its note. */
export function groupClaims(reviewed: ReviewIndex, absent = new Set<number>()): Groups {
  const groups = groupDuplicates(reviewed, absent);
  const rivals = findRivals(reviewed, groups);
  const conflicts: ConflictPair[] = [];
  for (const [ours, known] of rivals) {
    const newer = [...known]
      .filter(([theirs]) => byAge(ours[0] as Noted, theirs[0] as Noted) < 0)
      .sort(([a], [b]) => byAge(a[0] as Noted, b[0] as Noted));
    for (const [at, [theirs, { facts, comparison }]] of newer.entries()) {
      const { reason, overlap, rivalry } = comparison;
      const crowded = Math.max(known.size, rivals.get(theirs)?.size ?? 0) > MOST_RIVALS;
      // Of many addresses for one person, each is set against the next.
      if (crowded && reason !== 'negation' && !(rivalry === 'certain' && at === 0)) continue;
      const copies: ConflictPair['copies'] = [
        ours.filter((fact) => fact.id !== facts[0].id),
        theirs.filter((fact) => fact.id !== facts[1].id),
      ];
      conflicts.push({ facts, copies, reason, overlap, isSure: rivalry !== 'unsure' });
    }
  }
  return { duplicates: [...new Set(groups.values())].filter((group) => group.length > 1), conflicts };
}

/** Every pair of current facts that seem unable both to be true, whether or not the user has dismissed it. */
export const findConflicts = async (memory: Memory): Promise<ConflictPair[]> =>
  groupClaims(await reviewIndexOf(memory)).conflicts;
