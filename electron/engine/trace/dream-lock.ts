import { join, sep } from 'node:path';
import { isFolder } from '../../hermes/files.ts';
import { withLock } from '../../platform/file-lock.ts';
import { dreamFiles } from './list-files.ts';

/** The dreaming plugin reads a file and renames a new one over it, which would bring back what was erased between. */
export async function underDreamLock(homes: string[], file: string, work: () => void): Promise<void> {
  const innermostFirst = [...homes].sort((a, b) => b.length - a.length);
  const home =
    innermostFirst.find((one) => dreamFiles(one).includes(file)) ??
    innermostFirst.find((one) => file.startsWith(one + sep));
  const folder = home && join(home, 'cache');
  return folder && isFolder(folder) ? withLock(join(folder, 'dream-state'), work) : work();
}
