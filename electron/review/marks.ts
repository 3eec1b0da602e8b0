import { z } from 'zod';
import type { ReviewKind, Seen } from '../../shared/contract/review.ts';
import type { Memory } from '../memory/memory.ts';
import type { StateFile } from '../state/state.ts';

const marks = z.object({
  /** Each is a kind, then the id and version of each fact. */
  dismissed: z.array(z.string()).default([]),
  /** When the user last said that they had seen what changed. */
  lookedAt: z.string().nullable().default(null),
  /** The inbox's size when it was last read, for a store too large to read unasked. */
  count: z.number().nullable().default(null),
});
type Marks = z.infer<typeof marks>;

const REVIEW: StateFile<{ stores: Record<string, Marks> }> = {
  name: 'review',
  version: 1,
  schema: z.object({ stores: z.record(z.string(), marks).default({}) }),
};

export const readMarks = ({ state, store }: Memory): Marks =>
  state?.read(REVIEW).stores[store.path] ?? marks.parse({});

export function updateMarks(memory: Memory, change: (marks: Marks) => void): void {
  memory.state?.update(REVIEW, ({ stores }) => {
    const own = stores[memory.store.path] ?? marks.parse({});
    change(own);
    stores[memory.store.path] = own;
  });
}

const label = ({ factId, seq }: Seen): string => `${factId}.${seq}`;

export const itemKey = (kind: ReviewKind, facts: Seen[]): string =>
  `${kind} ${facts.map(label).sort().join(' ')}`;

/** Tells whether some dismissal covers these facts. A new version of any of them is a new question. */
export function readDismissals(memory: Memory): (kind: ReviewKind, facts: Seen[]) => boolean {
  const covering = new Map<string, Set<string>[]>();
  for (const key of readMarks(memory).dismissed) {
    const [kind, ...labels] = key.split(' ');
    const covered = new Set(labels);
    for (const one of labels)
      covering.set(`${kind} ${one}`, [...(covering.get(`${kind} ${one}`) ?? []), covered]);
  }
  return (kind, facts) =>
    covering.size > 0 &&
    (covering.get(itemKey(kind, facts.slice(0, 1))) ?? []).some((covered) =>
      facts.every((fact) => covered.has(label(fact))),
    );
}

export function setDismissed(
  memory: Memory,
  items: { kind: ReviewKind; facts: Seen[] }[],
  dismissed: boolean,
): void {
  const keys = new Set(items.map(({ kind, facts }) => itemKey(kind, facts)));
  updateMarks(memory, (own) => {
    own.dismissed = [...own.dismissed.filter((key) => !keys.has(key)), ...(dismissed ? keys : [])];
  });
}
