// Joins a draft with what another writer has saved meanwhile, field by field.

import { splitList } from '../../../../shared/tags.ts';

export interface Fields {
  content: string;
  category: string;
  tags: string;
  keywords: string;
}
export type Field = keyof Fields;

/** Each side's additions and removals both hold, so lists never clash. */
function mergeList(base: string, mine: string, theirs: string): string {
  if (theirs === base) return mine;
  const [before, own] = [splitList(base), splitList(mine)];
  const kept = splitList(theirs).filter((item) => own.includes(item) || !before.includes(item));
  return [...new Set([...kept, ...own.filter((item) => !before.includes(item))])].join(', ');
}

/** Where both sides have changed a field, and differently, it is a clash and `fields` has mine. */
export function mergeFields(
  base: Fields,
  mine: Fields,
  theirs: Fields,
): { fields: Fields; clashes: Field[] } {
  const isMine = (field: Field): boolean => mine[field].trim() !== base[field].trim();
  return {
    fields: {
      content: isMine('content') ? mine.content : theirs.content,
      category: isMine('category') ? mine.category : theirs.category,
      tags: mergeList(base.tags, mine.tags, theirs.tags),
      keywords: mergeList(base.keywords, mine.keywords, theirs.keywords),
    },
    clashes: (['content', 'category'] as const).filter(
      (field) => isMine(field) && theirs[field] !== base[field] && theirs[field] !== mine[field].trim(),
    ),
  };
}
