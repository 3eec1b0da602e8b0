import { dayNumber } from '../../../shared/days.ts';
import { splitTag } from '../../../shared/notes.ts';
import type { PassedReason, ReviewItem } from '../../../shared/review.ts';
import { isNote } from '../../sources/notes/note-source.ts';
import type { Memory } from '../memory.ts';
import type { Finder } from './finder.ts';
import { reviewIndexOf, seenOf } from './review-index.ts';

const SURENESS: Record<PassedReason, number> = { date: 0.9, temporary: 0.8, in_progress: 0.7, moment: 0.5 };

/** A note may be far older than the day on which we first saw it. One in a passing tier is known to be for now. */
function mayBeOlder(memory: Memory, id: number): boolean {
  const document = id < 0 ? memory.document(id) : undefined;
  return isNote(document) && (splitTag(document.entry).tier ?? 'core') === 'core';
}

/** Entries whose day has gone by. */
export const findPassed: Finder = async ({ memory, mirrors, work }) => {
  const reviewed = await reviewIndexOf(memory, work);
  const today = dayNumber(memory.today);
  const items: ReviewItem[] = [];
  for (const [id, { reason, lastDay, span }] of reviewed.passing) {
    const isOver = today > lastDay;
    if (mirrors.has(id) || !(isOver || (reason !== 'date' && mayBeOlder(memory, id)))) continue;
    const facts = [seenOf(memory, reviewed.entry(id))];
    items.push({
      kind: 'passed',
      facts,
      reason,
      spans: [[span]],
      sureness: SURENESS[reason] / (isOver ? 1 : 2),
    });
  }
  return items;
};
