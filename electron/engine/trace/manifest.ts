import { dirname, join, relative, sep } from 'node:path';
import { isMapping } from '../../hermes/config.ts';
import { readJsonHint, statOf } from '../../hermes/files.ts';
import { writeAtomically } from '../../platform/atomic-write.ts';

/** A snapshot's manifest gives each file's size. This keeps it true after `path` has been rewritten. */
export function updateManifest(path: string): void {
  const folder = /^.*[\\/]state-snapshots[\\/][^\\/]+/.exec(dirname(path))?.[0];
  if (!folder) return;
  const file = join(folder, 'manifest.json');
  const manifest = readJsonHint(file);
  if (!isMapping(manifest) || !isMapping(manifest.files)) return;
  const name = relative(folder, path).replaceAll(sep, '/');
  const [before, after] = [manifest.files[name], statOf(path)?.size];
  if (typeof before !== 'number' || after === undefined || after === before) return;
  manifest.files[name] = after;
  if (typeof manifest.total_size === 'number') manifest.total_size += after - before;
  writeAtomically(file, JSON.stringify(manifest, null, 2));
}
