import type { Ref, Seen } from '../../../shared/entries.ts';
import { countByKindInWords, factIdOf, kindOfRef } from '../../../shared/entries.ts';
import type { Inbox, InboxEntry, ReviewItem } from '../../../shared/review.ts';
import { formatMoment } from '../../ui/index.ts';

const REASONS: Record<NonNullable<ReviewItem['reason']>, string> = {
  value: 'They give two values for the same thing.',
  number: 'They give two numbers for the same thing.',
  day: 'They give two days for the same thing.',
  negation: 'One denies what the other says.',
  question: 'It is a question, which tells the agent nothing later.',
  request: 'It asked for something at the time, and says nothing that lasts.',
  reaction: 'It answers something in a conversation, and means nothing without it.',
  fragment: 'It breaks off in the middle.',
  output: 'It is a program’s output or a system notice.',
  date: 'It looks ahead to a day that has gone by.',
  moment: 'It says how things stood at the time.',
  in_progress: 'It is about work that was under way.',
  temporary: 'It names a place where files do not last.',
};

export const MERGE_WARNING =
  'A merge cannot be undone, nor can anything that you did before it. Releases 0.12 to 0.18 of the holographic plugin refuse a file that has one. If such a release may ever read this file, end the copies instead.';

export const REVERT_WARNING =
  'If this wording came from a change, that change is reverted and the earlier wording ends again. You can undo it.';

/** What an item asks, and why. */
export function questionOf(
  entry: InboxEntry,
  minTrust: number,
  timezone: string,
): { title: string; why: string } {
  const why = entry.reason ? REASONS[entry.reason] : '';
  switch (entry.kind) {
    case 'returned':
      return {
        title: 'This was forgotten, and has come back',
        why: entry.watch
          ? `It has a name or a secret that was forgotten on ${formatMoment(entry.forgottenAt ?? '', timezone)}. To stop watching for it, go to Forget, under Forgotten.`
          : `The same wording was forgotten on ${formatMoment(entry.forgottenAt ?? '', timezone)}. The agent has learned it again, or the file was restored from a backup.`,
      };
    case 'conflict':
      return { title: 'Did it change, or was one wrong?', why };
    case 'duplicate':
      return {
        title: `${countByKindInWords(entry.facts.map(({ ref }) => ref))} say the same`,
        why: `${entry.facts.every(({ factId }) => factId) ? 'Copies crowd other facts out of recall' : 'A note takes up room in every prompt'}. Choose the wording to keep.`,
      };
    case 'related':
      return {
        title: 'Are these about the same thing?',
        why: [
          entry.facts.length > 2
            ? 'Choose the one to keep, and say what the others are to it.'
            : 'The words that differ are marked.',
          new Set(entry.facts.map(({ factId }) => !factId)).size > 1 &&
            'A note is in every prompt, and a fact only when it is recalled.',
        ]
          .filter(Boolean)
          .join(' '),
      };
    case 'passed':
      return { title: 'Is this over?', why };
    case 'proposal':
      return { title: 'A proposal', why };
    case 'junk':
      return { title: 'Is this worth remembering?', why };
    case 'low_trust':
      return {
        title: 'Is this still true?',
        why: `Its trust is below ${minTrust.toFixed(2)}, so the agent no longer recalls it.`,
      };
    case 'inferred':
      return {
        title: 'Did the agent guess right?',
        why: 'It worked this out by itself, and nobody has confirmed it.',
      };
  }
}

/** "#12" for a fact. A note has no number, so it goes by its place in the item. */
export function nameIn({ facts }: ReviewItem, ref: Ref): string {
  const factId = factIdOf(ref);
  if (factId !== undefined) return `#${factId}`;
  const kind = kindOfRef(ref);
  return facts.length > 1 ? `${kind} ${facts.findIndex((entry) => entry.ref === ref) + 1}` : `the ${kind}`;
}

/** ", with its copy #137": what else a verdict on one side of a conflict takes along. */
export function andCopies(copies: Seen[]): string {
  const [first] = copies;
  if (!first) return '';
  if (copies.length > 1) return `, with its copies (${countByKindInWords(copies.map(({ ref }) => ref))})`;
  return first.factId === undefined
    ? `, with a ${kindOfRef(first.ref)} that says the same`
    : `, with its copy #${first.factId}`;
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** What becomes of entries that give way. `canEnd` is false for a store with no history. */
export function fateOf(name: string, going: Seen[], { canEnd }: Inbox, copies: Seen[] = []): string {
  const facts = going.filter(({ factId }) => factId).length;
  const [is, its, ends] = going.length > 1 ? ['are', 'their', 'end'] : ['is', 'its', 'ends'];
  const also = andCopies(copies);
  if (facts === 0) return `${name} ${is} taken out of ${its} file${also}.`;
  if (facts < going.length) return `Notes leave their file, and facts ${canEnd ? 'end' : 'are deleted'}.`;
  if (canEnd) return `${name} ${ends}${also}. ${capitalised(its)} history stays.`;
  return `${name} ${is} deleted${also}. This store keeps no history.`;
}
