import { Documents } from '../../../sources/documents.ts';
import { ReviewIndex } from '../review-index.ts';

const documents = new Documents({
  stamp: () => '',
  read: () => ({ documents: [], unreadable: [] }),
  timezone: 'UTC',
});

export interface Indexed {
  reviewed: ReviewIndex;
  /** With no text, the entry goes. */
  write(id: number, content?: string): void;
}

/** An index of texts that are in no store. Each has its place in the list for an id. */
export async function indexOf(texts: string[]): Promise<Indexed> {
  const known = new Map<number, string | undefined>();
  const reviewed = new ReviewIndex((id) => known.get(id));
  const write = (id: number, content?: string): void => {
    known.set(id, content);
    const note = {
      ref: '',
      kind: 'note' as const,
      content: content ?? '',
      place: '',
      path: '',
      writtenAt: 0,
      parts: [],
      findings: () => [],
    };
    const record = { kind: note.kind, versions: [documents.wordingOf(note)], fact: null, merge: null };
    reviewed.update(id, content === undefined ? undefined : record);
  };
  for (const [id, text] of texts.entries()) write(id, text);
  await reviewed.settle([]);
  return { reviewed, write };
}
