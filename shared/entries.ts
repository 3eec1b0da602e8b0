/** A `row` is a fact in the LanceDB provider's table. */
export const ENTRY_KINDS = ['fact', 'note', 'skill', 'row'] as const;
export type EntryKind = (typeof ENTRY_KINDS)[number];

/** What can be done to each kind, besides forgetting it. To end is to stop it holding, in a way that can be undone. */
export const KIND_CAN: Record<EntryKind, { edit: boolean; end: boolean }> = {
  fact: { edit: true, end: true },
  note: { edit: true, end: true },
  skill: { edit: true, end: false },
  row: { edit: false, end: false },
};

export const NO_EDIT = 'A LanceDB row cannot be edited. Forget it, and tell the agent what is right.';

/** Names an entry and holds no memory text: `fact:12`, or a kind and a keyed hash. A note's changes with its text. */
export type Ref = string;

export const isRef = (text: string): boolean =>
  /^(fact:[1-9]\d{0,15}|(note|skill|row):[0-9a-f]{16})$/.test(text);

export const factRef = (factId: number): Ref => `fact:${factId}`;
export const kindOfRef = (ref: Ref): EntryKind => ref.slice(0, ref.indexOf(':')) as EntryKind;

export const allCan = (action: 'edit' | 'end', entries: readonly { ref: Ref }[]): boolean =>
  entries.every(({ ref }) => KIND_CAN[kindOfRef(ref)][action]);

/** Undefined for another kind. */
export const factIdOf = (ref: Ref): number | undefined =>
  ref.startsWith('fact:') ? Number(ref.slice('fact:'.length)) : undefined;

export const factIdsOf = (refs: readonly Ref[]): number[] => refs.flatMap((ref) => factIdOf(ref) ?? []);

/** An entry at the version that was looked at. */
export interface Seen {
  ref: Ref;
  seq: number;
  /** In answers about a fact. */
  factId?: number;
}

export function seenAt(ref: Ref, seq: number): Seen {
  const factId = factIdOf(ref);
  return factId === undefined ? { ref, seq } : { ref, seq, factId };
}

/** "2 facts and 1 note" */
export function countByKindInWords(refs: readonly Ref[]): string {
  const parts = ENTRY_KINDS.flatMap((kind) => {
    const count = refs.filter((ref) => kindOfRef(ref) === kind).length;
    return count === 0 ? [] : `${count.toLocaleString('en')} ${kind}${count === 1 ? '' : 's'}`;
  });
  return new Intl.ListFormat('en-GB').format(parts) || 'nothing';
}
