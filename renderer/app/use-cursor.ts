import { useState } from 'react';
import { useCommands } from './commands.ts';

/** Gives a list the keys j and k. */
export function useMoveKeys<Item>(
  group: string,
  items: readonly Item[],
  index: number,
  select: (item: Item) => void,
): void {
  function moveBy(step: number): void {
    const item = items[index + step];
    if (item !== undefined) select(item);
  }
  const move = { group, keysOnly: true, repeats: true };
  useCommands([
    { ...move, id: 'list.next', title: 'Next', keys: 'j', run: () => moveBy(1) },
    { ...move, id: 'list.previous', title: 'Previous', keys: 'k', run: () => moveBy(-1) },
  ]);
}

/** The selected one of a queue, moved by j and k. When it leaves the queue, the next takes its place. */
export function useCursor<Item>(
  group: string,
  items: readonly Item[],
  idOf: (item: Item) => string | number,
): [Item | undefined, (item: Item) => void] {
  const [cursor, setCursor] = useState<{ id?: string | number; index: number }>({ index: 0 });
  const found = items.findIndex((item) => idOf(item) === cursor.id);
  const index = found >= 0 ? found : Math.min(cursor.index, items.length - 1);
  const active = items[index];
  const id = active && idOf(active);
  // Pinned to its item, so that one which the agent adds above never slides under a key press.
  if (id !== undefined && (id !== cursor.id || index !== cursor.index)) setCursor({ id, index });

  const select = (item: Item): void => setCursor({ id: idOf(item), index: items.indexOf(item) });
  useMoveKeys(group, items, index, select);
  return [active, select];
}
