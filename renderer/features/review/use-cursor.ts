import { useEffect, useState } from 'react';
import { useCommands } from '../../app/index.ts';

/** The selected one of a `List`, moved by j and k. When it leaves the list, the next takes its place. */
export function useCursor<Item>(
  items: readonly Item[],
  idOf: (item: Item) => string,
): [Item | undefined, (item: Item) => void] {
  const [cursor, setCursor] = useState<{ id?: string; index: number }>({ index: 0 });
  const found = items.findIndex((item) => idOf(item) === cursor.id);
  const index = found >= 0 ? found : Math.min(cursor.index, items.length - 1);
  const active = items[index];
  const id = active && idOf(active);
  // Pinned to its item, so that one which the agent adds above never slides under a verdict.
  if (id !== undefined && (id !== cursor.id || index !== cursor.index)) setCursor({ id, index });

  const select = (item: Item | undefined): void =>
    item && setCursor({ id: idOf(item), index: items.indexOf(item) });
  const move = { group: 'Review', keysOnly: true, repeats: true };
  useCommands([
    { ...move, id: 'review.next', title: 'Next', keys: 'j', run: () => select(items[index + 1]) },
    { ...move, id: 'review.previous', title: 'Previous', keys: 'k', run: () => select(items[index - 1]) },
  ]);
  useEffect(() => {
    if (id) document.querySelector('[role=option][aria-selected=true]')?.scrollIntoView({ block: 'nearest' });
  }, [id]);
  return [active, select];
}
