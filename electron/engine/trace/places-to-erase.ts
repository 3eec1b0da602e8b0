import type { Match } from '../../../shared/trace.ts';
import type { Work } from '../../platform/jobs.ts';
import { FactSource } from '../../sources/facts/fact-source.ts';
import { LanceTable } from '../../sources/lancedb/table.ts';
import { cutEntries } from '../../sources/notes/note-source.ts';
import { cutsOf, type Erased, type Source } from '../../sources/source.ts';
import { underDreamLock } from './dream-lock.ts';
import { cutsTextsShort, isNotesFile } from './kinds.ts';
import { updateManifest } from './manifest.ts';
import { redactFile } from './redact/files.ts';
import type { Finder } from './redact/finder.ts';
import { runChatRedaction } from './redact/steps.ts';
import { eraseInStore } from './redact/store.ts';
import type { ScanResult } from './sweep.ts';

/** How erasing gets at what the engine already has open. */
export interface Reach {
  store(path: string, use: (facts: FactSource) => Promise<Erased>): Promise<Erased>;
  redis(label: string): Source;
  /** Lets the guards of these homes know, as a running chat has the texts in RAM. */
  tellGuard?(homes: string[], texts: string[]): void;
  /** Called once the rows of a state.db may have changed in place. */
  chatsRewritten?(): void;
}

export interface Erasing extends Work {
  texts: string[];
  homes: string[];
  finder(cutShort: boolean): Finder;
  reach: Reach;
}

/** `pending` says why the bytes of what was erased are still there. */
export async function eraseIn(
  place: ScanResult,
  ticked: Match<string>[],
  { texts, homes, finder, reach, progress }: Erasing,
): Promise<Erased & { pending?: string | undefined }> {
  const { path, kind } = place;
  if (kind === 'redis') return reach.redis(path).erase(ticked, {});
  if (place.tableOf) return new LanceTable(place.via, place.tableOf).erase(ticked);
  if (isNotesFile(place.via) && ticked[0]?.type === 'entry') return cutEntries(place.via, ticked);
  const passages = cutsOf(ticked, 'passages');
  if (passages.length > 0) {
    const redact = (): void =>
      redactFile(
        place,
        finder(cutsTextsShort(kind)),
        ({ exact }) => passages.some((own) => own.exact === exact),
        passages.flatMap(({ lines = [] }) => lines),
      );
    await (kind === 'dream' ? underDreamLock(homes, place.via, redact) : redact());
    return { count: passages.length };
  }
  const inStore = (facts: FactSource): Promise<Erased> => eraseInStore(facts, ticked, finder(false));
  if (kind === 'store' && !place.isChats) return reach.store(path, inStore);
  try {
    if (place.isChats)
      return { count: ticked.length, pending: await runChatRedaction({ path, texts, ticked }, { progress }) };
    // A copy is closed again at once, which takes away SQLite's side files.
    const copy = new FactSource(path);
    return await inStore(copy).finally(() => copy.close());
  } finally {
    updateManifest(path);
    if (place.isChats) reach.chatsRewritten?.();
  }
}
