// What two entries' rows of terms tell about them, so that their texts need not be read.

import { ROLE, type Role } from './entry-terms.ts';
import { plays, type TermIndex, termOf } from './term-index.ts';

/** No claim that is sure to repeat or contradict another has more terms of its own. */
const MOST_OWN = 4;
const MOST_BARE = 3;
/** Two fillings of one form share at least this much of each, in much the same order. */
const FORM = { shared: 0.3, inOrder: 0.75 };

function placeIn(row: Int32Array, cell: number): number {
  for (let at = 0; at < row.length; at++) if (termOf(row[at] as number) === termOf(cell)) return at;
  return -1;
}

/** How many terms one entry has that the other lacks. With a `role`, only those that play it. */
function ownOf(row: Int32Array, other: Int32Array, role?: Role): number {
  let own = 0;
  for (let at = 0; at < row.length; at++) {
    const cell = row[at] as number;
    if (plays(cell, ROLE.extra)) break;
    if ((role === undefined || plays(cell, role)) && placeIn(other, cell) < 0) own++;
  }
  return own;
}

/**
 * Conflicting claims have each other's subject. Duplicates have each other's names and most other terms.
 * It runs for every candidate of every entry, so it makes no array or object, which V8 may put in the old heap.
 */
export function mayRepeatOrConflict(terms: TermIndex, a: number, b: number): boolean {
  const rowA = terms.row(a);
  const rowB = terms.row(b);
  const ours = ownOf(rowA, rowB);
  const theirs = ownOf(rowB, rowA);
  const length = lengthOf(rowA);
  if (Math.min(ours, theirs) > Math.min(MOST_OWN, length - ours + 1)) return false;
  const sharesMore = rowA.some(
    (cell, at) => at < length && !plays(cell, ROLE.subject) && placeIn(rowB, cell) >= 0,
  );
  // With nothing but a subject in common, only the barest claims conflict: "lives in Ghent", "moved to Turin".
  if (!sharesMore && Math.max(ours, theirs) > MOST_BARE) return false;
  const apart = (role: Role): number => ownOf(rowA, rowB, role) + ownOf(rowB, rowA, role);
  return apart(ROLE.subject) === 0 || (apart(ROLE.exact) <= 1 && ours + theirs <= MOST_OWN);
}

const lengthOf = (row: Int32Array): number => row.findIndex((cell) => plays(cell, ROLE.extra));

function followsForm(row: Int32Array, other: Int32Array, leastInOrder = FORM.inOrder): boolean {
  const places = Array.from(row.subarray(0, lengthOf(row)), (cell) => placeIn(other, cell));
  const shared = places.filter((place) => place >= 0);
  const inOrder = shared.filter((place, at) => place > (shared[at - 1] ?? -1));
  return shared.length >= FORM.shared * places.length && inOrder.length >= leastInOrder * shared.length;
}

/** One sentence with other words in some places, as in a list: "The cake contains eggs", "The cake contains nuts". */
export function fillOneForm(terms: TermIndex, a: number, b: number): boolean {
  const [rowA, rowB] = [terms.row(a), terms.row(b)];
  const swapsWords = ownOf(rowA, rowB) > 0 && ownOf(rowB, rowA) > 0;
  return swapsWords && Math.abs(lengthOf(rowA) - lengthOf(rowB)) <= 1 && followsForm(rowA, rowB, 1);
}

/** Their subjects part ways at one place, and then they go on alike. */
function differInLabel(rowA: Int32Array, rowB: Int32Array): boolean {
  const fork = rowA.findIndex((cell, at) => termOf(cell) !== termOf(rowB[at] ?? 0));
  const isLabel = (row: Int32Array, other: Int32Array): boolean => {
    const cell = row[fork] ?? 0;
    const theirs = other[placeIn(other, cell)];
    // The 13 of "week 13" is not the 13 of "13 failures".
    return (
      plays(cell, ROLE.subject) &&
      (theirs === undefined || (plays(cell, ROLE.exact) && !plays(theirs, ROLE.subject)))
    );
  };
  const resumesWith = (row: Int32Array, other: Int32Array): number =>
    termOf(row.find((cell, at) => at > fork && placeIn(other, cell) > fork) ?? 0);
  return isLabel(rowA, rowB) && isLabel(rowB, rowA) && resumesWith(rowA, rowB) === resumesWith(rowB, rowA);
}

/** Alike, but about two people or things: "Service gitea: port 3000, …" beside "Service mealie: port 9925, …". */
export function areSiblings(terms: TermIndex, a: number, b: number): boolean {
  const [rowA, rowB] = [terms.row(a), terms.row(b)];
  const [firstA, firstB] = [termOf(rowA[0] ?? 0), termOf(rowB[0] ?? 0)];
  if (firstA !== firstB && terms.isMainName(firstA) && terms.isMainName(firstB)) return true;
  if (!differInLabel(rowA, rowB)) return false;
  // With plain words for subjects and the same values, one heading may only reword the other.
  const differInValues = ownOf(rowA, rowB, ROLE.exact) > 0 && ownOf(rowB, rowA, ROLE.exact) > 0;
  return differInValues && followsForm(rowA, rowB) && followsForm(rowB, rowA);
}
