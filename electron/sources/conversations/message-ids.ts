import { createHash } from 'node:crypto';
import { Failure } from '../../../shared/failure.ts';

export function digestList(elements: string[]): string {
  const hash = createHash('sha256');
  for (const element of elements) hash.update(`${element.length}:${element}`);
  return hash.digest('hex').slice(0, 20);
}

const digest = (element: string): string => digestList([element]);

/**
 * Elements have no ids, and Hologram's trimming shifts their positions. So an id is the position
 * when read and a digest; and, where the same element occurs twice, the digest of the one before.
 */
export function messageIds(elements: string[]): (index: number) => string {
  const counts = new Map<string, number>();
  for (const element of elements) counts.set(element, (counts.get(element) ?? 0) + 1);
  return (index) => {
    const element = elements[index] ?? '';
    const twin = counts.get(element) === 1 ? '' : `.${digest(elements[index - 1] ?? '')}`;
    return `${index}.${digest(element)}${twin}`;
  };
}

/** Where each message is now. Trimming moves an element only towards the head. */
export function locate(elements: string[], ids: string[]): number[] {
  const digests: string[] = [];
  const digestAt = (index: number): string => (digests[index] ??= digest(elements[index] ?? ''));
  const taken = new Set<number>();
  for (const id of new Set(ids)) {
    const [position, own, before] = id.split('.');
    const fits = (at: number): boolean =>
      !taken.has(at) && digestAt(at) === own && (!before || at === 0 || digestAt(at - 1) === before);
    let index = Math.min(Number(position), elements.length - 1);
    while (index >= 0 && !fits(index)) index--;
    if (!(index >= 0)) {
      throw new Failure(
        'stale',
        'That message has changed or gone since it was shown. Nothing was redacted.',
      );
    }
    // If it had no twin when it was read, any twin has come since, and stands after it.
    taken.add(before ? index : elements.indexOf(elements[index] ?? ''));
  }
  return [...taken].sort((a, b) => a - b);
}
