import { z } from 'zod';
import type { Seen } from '../../../shared/entries.ts';
import { factIdOf } from '../../../shared/entries.ts';
import { isAboutOneThing, type Judged, type ReviewItem, type ReviewKind } from '../../../shared/review.ts';
import type { StateFile } from '../../platform/state.ts';
import type { Memory } from '../memory.ts';
import { withMark } from './seen.ts';

const reviewState = z.object({
  /** Each is a kind, then the id and version of each entry. */
  dismissed: z.array(z.string()).default([]),
  /** When the user last said that they had seen what changed. */
  lookedAt: z.string().nullable().default(null),
  /** The facts that had ended, at each of the last two such moments. A revert leaves no trace of an end. */
  endedAt: z.record(z.string(), z.array(z.number())).default({}),
  /** The inbox's size when it was last read, for a store too large to read unasked. */
  count: z.number().nullable().default(null),
});
type ReviewState = z.infer<typeof reviewState>;

const REVIEW: StateFile<{ stores: Record<string, ReviewState> }> = {
  name: 'review',
  version: 1,
  schema: z.object({ stores: z.record(z.string(), reviewState).default({}) }),
};

export const readReviewState = ({ state, path }: Memory, place = path): ReviewState =>
  state?.read(REVIEW).stores[place] ?? reviewState.parse({});

export function updateReviewState(
  { state, path }: Memory,
  change: (own: ReviewState) => void,
  place = path,
): void {
  state?.update(REVIEW, ({ stores }) => {
    const own = stores[place] ?? reviewState.parse({});
    change(own);
    stores[place] = own;
  });
}

/** What is said of notes alone is kept under their home, so that it holds beside each chat's store. */
const placesOf = ({ path, profile }: Memory): string[] => (profile ? [path, profile.home] : [path]);

const dismissalsOf = (memory: Memory): string[] =>
  placesOf(memory).flatMap((place) => readReviewState(memory, place).dismissed);

export const countDismissed = (memory: Memory): number => dismissalsOf(memory).length;

export function restoreDismissed(memory: Memory): void {
  for (const place of placesOf(memory)) updateReviewState(memory, (own) => own.dismissed.splice(0), place);
}

const label = ({ ref, seq }: Seen): string => `${factIdOf(ref) ?? ref}.${seq}`;

type Named = Pick<ReviewItem, 'kind' | 'facts' | 'id'>;

const markedLabel = (entry: Judged): string => (entry.mark ? `${label(entry)}~${entry.mark}` : label(entry));

export const itemKey = ({ kind, facts, id }: Named): string =>
  [kind, ...facts.map(markedLabel).sort(), ...(id ? [`#${id}`] : [])].join(' ');

const questionOf = (kind: string): string => (isAboutOneThing(kind) ? 'related' : kind);

/** A stored label may end in the mark of its fact's text. */
const withoutMarks = (key: string): string => key.replace(/(?<=\d)~[0-9a-f]+(?= |$)/g, '');

export type IsDismissed = (kind: ReviewKind, facts: Seen[], id?: string) => boolean;

/** Tells whether some dismissal covers these entries. A new wording of any of them is a new question. */
export function readDismissals(memory: Memory): IsDismissed {
  const covering = new Map<string, Set<string>[]>();
  for (const key of dismissalsOf(memory)) {
    const [kind = '', ...labels] = key.split(' ');
    const covered = new Set(labels);
    for (const one of labels.map((one) => `${questionOf(kind)} ${withoutMarks(one)}`))
      covering.set(one, [...(covering.get(one) ?? []), covered]);
  }
  return (kind, facts, id) =>
    covering.size > 0 &&
    (covering.get(`${questionOf(kind)} ${facts[0] ? label(facts[0]) : `#${id}`}`) ?? []).some(
      (covered) =>
        (!id || covered.has(`#${id}`)) &&
        facts.every((fact) => covered.has(label(fact)) || covered.has(markedLabel(withMark(memory, fact)))),
    );
}

export function setDismissed(memory: Memory, items: Named[], dismissed: boolean): void {
  const placeOf = (facts: Seen[]): string | undefined =>
    placesOf(memory).at(facts.some(({ ref }) => factIdOf(ref) !== undefined) ? 0 : -1);
  for (const place of placesOf(memory)) {
    const keys = items
      .filter(({ facts }) => placeOf(facts) === place)
      .map((item) => itemKey({ ...item, facts: item.facts.map((fact) => withMark(memory, fact)) }));
    if (keys.length === 0) continue;
    const replaced = new Set(keys.map(withoutMarks));
    updateReviewState(
      memory,
      (own) => {
        const others = own.dismissed.filter((key) => !replaced.has(withoutMarks(key)));
        own.dismissed = [...others, ...(dismissed ? new Set(keys) : [])];
      },
      place,
    );
  }
}
