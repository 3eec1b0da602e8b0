import { useState } from 'react';
import type { FactDetail } from '../../../../shared/listing.ts';
import { headOf } from '../../timeline/versions.ts';
import { type Draft, draftOf } from './draft.ts';
import { type Field, mergeFields } from './merge.ts';
import { useSeen } from './moved-on.tsx';

const LABELS = ['category', 'tags', 'keywords'] as const;

interface DraftState {
  draft: Draft;
  setDraft(draft: Draft): void;
  /** The fact that the draft is based on. */
  seen: FactDetail | null;
  /** Another writer has reworded or ended it, or changed a field that the draft changes too. */
  movedOn: boolean;
  clashes: Field[];
  /** The labels that were taken over from another writer. */
  takenOver: Field[];
  isDirty: boolean;
  /** Goes on from the fact as it now is. In a clash the draft wins. */
  accept(): void;
}

const hasText = (detail: FactDetail | null): boolean =>
  detail?.state === 'current' || detail?.state === 'ended';

/** A draft that follows another writer's edits. While it `isSaving`, what changes the fact is the save itself. */
export function useDraft(live: FactDetail | null, start: Partial<Draft>, isSaving: boolean): DraftState {
  const { seen, movedOn, accept: acceptLive } = useSeen(live);
  const [initial, setInitial] = useState(
    (): Draft => ({ ...draftOf(hasText(live) ? live : null), ...start }),
  );
  const [draft, setDraft] = useState(initial);
  const [takenOver, setTakenOver] = useState<Field[]>([]);
  const base = draftOf(seen);
  const theirs = hasText(live) ? draftOf(live) : base;
  const { fields, clashes } = mergeFields(base, draft, theirs);

  function accept(): void {
    setDraft({ ...draft, ...fields });
    setInitial({ ...initial, ...mergeFields(base, initial, theirs).fields });
    setTakenOver(LABELS.filter((field) => takenOver.includes(field) || fields[field] !== draft[field]));
    acceptLive();
  }

  const [before, now] = [seen && headOf(seen), live && headOf(live)];
  const onlyLabels =
    seen?.state === live?.state && before?.seq === now?.seq && before?.content === now?.content;
  if (movedOn && onlyLabels && clashes.length === 0 && !isSaving) accept();

  const isDirty = JSON.stringify({ ...draft, kind: null }) !== JSON.stringify({ ...initial, kind: null });
  return { draft, setDraft, seen, movedOn, clashes, takenOver, isDirty, accept };
}
