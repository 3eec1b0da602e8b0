import type { LucideIcon } from 'lucide-react';
import { useLayoutEffect } from 'react';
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

const mounted = new Set<Command[]>();

/** Puts commands in the palette, the sheet of shortcuts and on their keys, while the component is mounted. */
export function useCommands(commands: Command[]): void {
  useLayoutEffect(() => {
    mounted.add(commands);
    return () => void mounted.delete(commands);
  }, [commands]);
}

export const allCommands = (): Command[] => [...mounted].flat();

export async function runCommand(id: string): Promise<void> {
  try {
    await allCommands()
      .find((command) => command.id === id && !command.isDisabled)
      ?.run();
  } catch (error) {
    toastError(error);
  }
}
