// What two entries' rows of terms tell about them, so that their texts need not be read.

import { ROLE } from './entry-terms.ts';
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

/** What one entry has that the other lacks. */
function ownOf(row: Int32Array, other: Int32Array): Record<'all' | 'subject' | 'exact', number> {
  const own = { all: 0, subject: 0, exact: 0 };
  for (const cell of row) {
    if (plays(cell, ROLE.extra)) break;
    if (placeIn(other, cell) >= 0) continue;
    own.all++;
    if (plays(cell, ROLE.subject)) own.subject++;
    if (plays(cell, ROLE.exact)) own.exact++;
  }
  return own;
}

/** Conflicting claims have each other's subject. Duplicates have each other's names and most other terms. */
export function mayRepeatOrConflict(terms: TermIndex, a: number, b: number): boolean {
  const [rowA, rowB] = [terms.row(a), terms.row(b)];
  const [ours, theirs] = [ownOf(rowA, rowB), ownOf(rowB, rowA)];
  const length = lengthOf(rowA);
  const shared = length - ours.all;
  const sharesMore = rowA.some(
    (cell, at) => at < length && !plays(cell, ROLE.subject) && placeIn(rowB, cell) >= 0,
  );
  if (Math.min(ours.all, theirs.all) > Math.min(MOST_OWN, shared + 1)) return false;
  // With nothing but a subject in common, only the barest claims conflict: "lives in Ghent", "moved to Turin".
  if (!sharesMore && Math.max(ours.all, theirs.all) > MOST_BARE) return false;
  return (
    ours.subject + theirs.subject === 0 ||
    (ours.exact + theirs.exact <= 1 && ours.all + theirs.all <= MOST_OWN)
  );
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
  const swapsWords = ownOf(rowA, rowB).all > 0 && ownOf(rowB, rowA).all > 0;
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
  const differInValues = ownOf(rowA, rowB).exact > 0 && ownOf(rowB, rowA).exact > 0;
  return differInValues && followsForm(rowA, rowB) && followsForm(rowB, rowA);
}
