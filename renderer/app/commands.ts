import type { LucideIcon } from 'lucide-react';
import { useId, useLayoutEffect } from 'react';
import { toastError } from '../ui/toast.tsx';

export interface Command {
  /** Such as `notes.add`. The native menu runs commands by id. */
  id: string;
  title: string;
  /** Its heading in the palette and the sheet of shortcuts. */
  group: string;
  icon?: LucideIcon;
  /** `e`, `shift+e`, `mod+k`, or a sequence such as `g f`. While typing, only keys with `mod` fire. */
  keys?: string;
  isDisabled?: boolean;
  /** In the sheet of shortcuts, but not the palette. */
  keysOnly?: boolean;
  /** It runs again while its key is held. */
  repeats?: boolean;
  /** If it throws, the failure is shown in a toast. */
  run(): unknown;
}

// Each component keeps its place however often it renders, so that the palette's order is steady.
const mounted = new Map<string, Command[]>();

/** Puts commands in the palette, the sheet of shortcuts and on their keys, while the component is mounted. */
export function useCommands(commands: Command[]): void {
  const owner = useId();
  useLayoutEffect(() => void mounted.set(owner, commands), [owner, commands]);
  useLayoutEffect(() => () => void mounted.delete(owner), [owner]);
}

export const allCommands = (): Command[] => [...mounted.values()].flat();

const LAST_GROUPS = ['Go to', 'Memory file', 'General'];

/** What is selected comes first ("This fact", "Selected facts"), then the view, then the whole window. */
const rankOf = (group: string): number => (/^(This|Selected) /.test(group) ? -2 : LAST_GROUPS.indexOf(group));

export function byGroup(commands: Command[]): [string, Command[]][] {
  const groups = new Map<string, Command[]>();
  for (const command of commands) groups.set(command.group, [...(groups.get(command.group) ?? []), command]);
  return [...groups].sort(([a], [b]) => rankOf(a) - rankOf(b) || a.localeCompare(b));
}

export async function runCommand(id: string): Promise<void> {
  try {
    await allCommands()
      .find((command) => command.id === id && !command.isDisabled)
      ?.run();
  } catch (error) {
    toastError(error);
  }
}
