import { FactSource } from '../../sources/facts/fact-source.ts';
import { cutEntries } from '../../sources/notes/note-source.ts';
import type { Cut, Erased, Source } from '../../sources/source.ts';
import { isNotesFile } from './kinds.ts';
import { updateManifest } from './manifest.ts';
import type { ScanResult } from './sweep.ts';

/** How erasing gets at what the engine already has open. */
export interface Reach {
  store(path: string, use: (facts: FactSource) => Promise<Erased>): Promise<Erased>;
  redis(label: string): Source;
}

/** Has the source that a place belongs to erase its ticked matches. */
export async function eraseIn(place: ScanResult, ticked: Cut[], reach: Reach): Promise<Erased> {
  if (place.kind === 'redis') return reach.redis(place.path).erase(ticked, {});
  if (isNotesFile(place.via)) return cutEntries(place.via, ticked);
  if (place.kind === 'store') return reach.store(place.path, (facts) => facts.erase(ticked, {}));
  // A copy is closed again at once, which takes away SQLite's side files.
  const copy = new FactSource(place.path);
  try {
    return await copy.erase(ticked, {});
  } finally {
    await copy.close();
    updateManifest(place.path);
  }
}
