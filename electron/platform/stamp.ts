import { statSync } from 'node:fs';

/** Differs once the file has been written, replaced, removed or given other permissions. */
export function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : '';
  } catch (error) {
    return String((error as NodeJS.ErrnoException).code);
  }
}
