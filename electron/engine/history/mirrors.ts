// The bundled provider copies each added note into a fact, and no result says which.

import type { FactWrite, NoteWrite } from '../../hermes/chats/writes.ts';
import type { Written } from './replay-notes.ts';

export interface FactIds {
  /** Of the fact that says this now. */
  of(text: string): number | undefined;
  /** The highest that the store has given out. */
  last: number;
}

/**
 * `writes` with those copies among them, all by time. Ids are given out in order, so the notes that were added
 * between two known ids have the ids between, if the count is right. If not, only a copy that is still there is known.
 */
export function withMirrorWrites(
  writes: Written<FactWrite | NoteWrite>[],
  ids: FactIds,
): Written<FactWrite>[] {
  const all: Written<FactWrite>[] = [];
  const texts = new Map<number, string>();
  const held = new Set<string>();
  let copies: Written<FactWrite & { action: 'add' }>[] = [];
  let lastKnown = 0;

  function hold(factId: number, text: string | undefined): void {
    held.delete(texts.get(factId) ?? '');
    texts.set(factId, text ?? '');
    if (text !== undefined) held.add(text);
  }

  function placeCopiesBefore(nextId: number): void {
    const found = copies.map(({ write }) => {
      const id = ids.of(write.content) ?? 0;
      return id > lastKnown && id < nextId ? id : undefined;
    });
    const countIsRight =
      lastKnown + copies.length + 1 === nextId && found.every((id, at) => !id || id === lastKnown + at + 1);
    for (const [at, copy] of copies.entries()) {
      const factId = countIsRight ? copy.write.factId : found[at];
      if (factId) all.push({ ...copy, write: { ...copy.write, factId } });
    }
    [copies, lastKnown] = [[], nextId];
  }

  for (const { write, at, by } of writes) {
    if (write.kind === 'fact') {
      const isCopy =
        write.action === 'add' &&
        copies.some(
          (copy) => copy.write.content === write.content && texts.get(copy.write.factId) === write.content,
        );
      if (write.action === 'add' && write.factId > lastKnown && !isCopy) placeCopiesBefore(write.factId);
      hold(write.factId, write.action === 'remove' ? undefined : write.content);
      all.push({ write, at, by });
    } else if (write.action === 'add' && !held.has(write.content)) {
      const [factId, { content }] = [lastKnown + copies.length + 1, write];
      hold(factId, content);
      copies.push({
        write: { kind: 'fact', action: 'add', factId, content },
        at,
        by: { ...by, via: 'mirror' },
      });
    }
  }
  placeCopiesBefore(ids.last + 1);
  return all.sort((a, b) => a.at - b.at);
}
