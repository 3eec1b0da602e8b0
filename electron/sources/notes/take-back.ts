import { Failure } from '../../../shared/failure.ts';

/**
 * A file's entries without the edit that turned `before` into `after`. What others have added, reworded or
 * removed since stays so, unless it is a note that the edit wrote.
 */
export function withoutEdit(name: string, before: string[], after: string[], now: string[]): string[] {
  if (after.some((entry) => !before.includes(entry) && !now.includes(entry)))
    throw new Failure('stale', `That note has been changed or removed in ${name} since.`);
  const entries = before.filter((entry) => now.includes(entry) || !after.includes(entry));
  for (const [at, entry] of now.entries()) {
    if (after.includes(entry) || entries.includes(entry)) continue;
    const next = now.slice(at + 1).find((later) => entries.includes(later));
    entries.splice(next === undefined ? entries.length : entries.indexOf(next), 0, entry);
  }
  return entries;
}
