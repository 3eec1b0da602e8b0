import { ArrowDownUp, ListChecks } from 'lucide-react';
import { useEffect, useEffectEvent } from 'react';
import { type Command, useCommands } from '../../../app/index.ts';
import { useList } from '../list-state.ts';
import type { Cursor } from './use-cursor.ts';

const SORTS = [
  { title: 'Sort by best match, or newest first', sort: undefined },
  { title: 'Sort by lowest trust', sort: { by: 'trust', descending: false } },
  { title: 'Sort by latest start', sort: { by: 'since', descending: true } },
  { title: 'Sort by category', sort: { by: 'category', descending: false } },
  { title: 'Sort by source', sort: { by: 'source', descending: false } },
] as const;

/** One table at a time takes the list's keys, and the focus when the user comes back to the view. */
export function useTableCommands(isMain: boolean, count: number, cursor: Cursor, focus: () => void): void {
  const focusOnReturn = useEffectEvent(
    () => isMain && document.activeElement?.tagName !== 'INPUT' && focus(),
  );
  useEffect(() => void focusOnReturn(), []);

  const list = { group: 'Memory', isDisabled: count === 0 };
  const move = { ...list, keysOnly: true, repeats: true };
  function step(by: number): Promise<void> {
    focus();
    return cursor.moveBy(by);
  }
  const commands: Command[] = [
    { ...move, id: 'facts.next', title: 'Next entry', keys: 'j', run: () => step(1) },
    {
      ...move,
      id: 'facts.previous',
      title: 'Previous entry',
      keys: 'k',
      run: () => step(-1),
    },
    {
      ...list,
      id: 'facts.select',
      title: 'Select this entry',
      keys: 'x',
      keysOnly: true,
      run: cursor.toggleOpen,
    },
    {
      ...list,
      id: 'facts.selectAll',
      title: 'Select all',
      icon: ListChecks,
      keys: 'mod+a',
      run: () => cursor.selectRange(0, count - 1),
    },
    ...SORTS.map(({ title, sort }) => ({
      ...list,
      id: `facts.sort.${sort?.by ?? 'default'}`,
      title,
      icon: ArrowDownUp,
      run: () => useList.setState({ sort }),
    })),
  ];
  useCommands(isMain ? commands : []);
}
