import type { ConflictReason } from '../../../shared/contract/review.ts';
import type { Memory } from '../memory.ts';
import type { Comparison } from './claims/compare.ts';
import { type Noted, type ReviewIndex, reviewIndexOf } from './review-index.ts';

/** A claim with more rivals than this is one of a list or a log, such as readings taken day by day. */
const MOST_RIVALS = 4;
/** So many facts with one preference at their core are one group, whatever plain words each adds. */
const REPEATED_OFTEN = 20;

type Linked = Pick<ReviewIndex, 'entries' | 'index'>;

export interface ConflictPair {
  /** The older first. */
  facts: [Noted, Noted];
  /** For each of the two, the other facts that say the same. */
  copies: [Noted[], Noted[]];
  reason: ConflictReason;
  /** From 0 to 1: how much of their wording they share. */
  overlap: number;
}

export interface Groups {
  /** The fact that is best to keep comes first in each. */
  duplicates: Noted[][];
  conflicts: ConflictPair[];
}

const byAge = (a: Noted, b: Noted): number =>
  a.began === b.began ? Math.abs(a.id) - Math.abs(b.id) : a.began < b.began ? -1 : 1;
const byMerit = (a: Noted, b: Noted): number => b.trust - a.trust || byAge(a, b);

/** Each linked fact's group of duplicates, which may be itself alone. */
function groupDuplicates({ entries, index }: Linked, absent: Set<number>): Map<number, Noted[]> {
  const groups = new Map<number, Noted[]>();
  const repeated = [...index.preferences.values()].filter(({ size }) => size >= REPEATED_OFTEN);
  const families = new Map(repeated.flatMap((family) => [...family].map((id) => [id, family])));
  const joined = new Set<Set<number>>();
  for (const first of [...index.links.keys(), ...families.keys()]) {
    if (groups.has(first) || absent.has(first)) continue;
    const group: Noted[] = [];
    const reached = new Set([first]);
    for (const id of reached) {
      if (absent.has(id)) continue;
      group.push(entries.get(id) as Noted);
      groups.set(id, group);
      const family = families.get(id);
      if (family && !joined.has(family)) {
        joined.add(family);
        for (const other of family) reached.add(other);
      }
      for (const [other, { relation }] of index.links.get(id) ?? [])
        if (relation === 'duplicate') reached.add(other);
    }
    group.sort(byMerit);
  }
  return groups;
}

type Rivalry = { facts: [Noted, Noted]; comparison: Comparison & { relation: 'conflict' } };

/** For each group, its closest conflict with each other group. */
function findRivals(
  { entries, index }: Linked,
  groups: Map<number, Noted[]>,
): Map<Noted[], Map<Noted[], Rivalry>> {
  const rivals = new Map<Noted[], Map<Noted[], Rivalry>>();
  for (const [id, links] of [...index.links].sort(([a], [b]) => a - b)) {
    for (const [otherId, comparison] of links) {
      const [ours, theirs] = [groups.get(id), groups.get(otherId)];
      if (comparison.relation !== 'conflict' || !ours || !theirs || ours === theirs) continue;
      const known = rivals.get(ours) ?? new Map<Noted[], Rivalry>();
      rivals.set(ours, known);
      if (comparison.overlap <= (known.get(theirs)?.comparison.overlap ?? -1)) continue;
      known.set(theirs, { facts: [entries.get(id) as Noted, entries.get(otherId) as Noted], comparison });
    }
  }
  return rivals;
}

/** `absent` are left out, as a mirror is beside its note. */
export function groupClaims(linked: Linked, absent = new Set<number>()): Groups {
  const groups = groupDuplicates(linked, absent);
  const rivals = findRivals(linked, groups);
  const conflicts: ConflictPair[] = [];
  for (const [ours, known] of rivals) {
    const newer = [...known]
      .filter(([theirs]) => byAge(ours[0] as Noted, theirs[0] as Noted) < 0)
      .sort(([a], [b]) => byAge(a[0] as Noted, b[0] as Noted));
    for (const [at, [theirs, { facts, comparison }]] of newer.entries()) {
      const crowded = Math.max(known.size, rivals.get(theirs)?.size ?? 0) > MOST_RIVALS;
      // Of many addresses for one person, each is set against the next.
      if (crowded && comparison.reason !== 'negation' && !(comparison.certain && at === 0)) continue;
      const copies: ConflictPair['copies'] = [
        ours.filter((fact) => fact !== facts[0]),
        theirs.filter((fact) => fact !== facts[1]),
      ];
      conflicts.push({ facts, copies, reason: comparison.reason, overlap: comparison.overlap });
    }
  }
  return { duplicates: [...new Set(groups.values())].filter((group) => group.length > 1), conflicts };
}

/** Every pair of current facts that cannot both be true, whether or not the user has dismissed it. */
export const findConflicts = async (memory: Memory): Promise<ConflictPair[]> =>
  groupClaims(await reviewIndexOf(memory)).conflicts;
