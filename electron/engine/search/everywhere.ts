import type { SearchEverywhere, StoreHit } from '../../../shared/contract/setup.ts';
import { factRef } from '../../../shared/entries.ts';
import { isFailure } from '../../../shared/failure.ts';
import type { Profile } from '../../../shared/hermes.ts';
import { excerptOf } from '../../../shared/listing.ts';
import { readProfiles } from '../../hermes/profile.ts';
import { storeLabeller } from '../../hermes/store-labels.ts';
import { listStores } from '../../hermes/store-paths.ts';
import { digest } from '../../platform/confirmations.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import { screen } from '../../safety/screen.ts';
import type { DocumentEntry, Documents } from '../../sources/documents.ts';
import type { Store } from '../../sources/facts/store/index.ts';
import { eachRecord } from '../../sources/facts/store/index.ts';
import { isNote } from '../../sources/notes/note-source.ts';
import type { Engine } from '../engine.ts';
import { Memory } from '../memory.ts';
import { fingerprint, glanceAt, latestStore } from '../store-summaries.ts';
import { addedByMeaning } from './by-meaning.ts';
import { aliasesByFact } from './named.ts';
import { retrieve } from './retrieve.ts';

const MOST_HITS = 200;
const KEEP_MS = 60_000;

type Place = Pick<StoreHit, 'store' | 'profiles' | 'label'>;
type Origin = Pick<StoreHit, 'ref' | 'kind' | 'factId'> & { place: Place };

interface Gathered {
  /** One for them all, because scores from separate ones do not compare. A ref in it is a place in `origins`. */
  memory: Memory;
  origins: Origin[];
  unchecked: SearchEverywhere['unchecked'];
}

/** Each file once, however many profiles share it. */
function storesOf(profiles: Profile[]): Place[] {
  const places = new Map<string, Place>();
  for (const profile of profiles) {
    const labelOf = storeLabeller(profile);
    for (const file of listStores(profile).filter(({ exists }) => exists)) {
      const sharers = places.get(file.path)?.profiles ?? [];
      places.set(file.path, { store: file.path, profiles: [...sharers, profile.name], label: labelOf(file) });
    }
  }
  return [...places.values()];
}

interface Owned {
  profile: Profile;
  documents: Documents[];
}

async function gather(
  stores: Place[],
  owners: Owned[],
  signal: AbortSignal,
  engine: Engine,
): Promise<Gathered> {
  const [origins, documents]: [Origin[], DocumentEntry[]] = [[], []];
  const unchecked: Gathered['unchecked'] = [];
  const add = (origin: Origin, document: Omit<DocumentEntry, 'ref'>): void =>
    void documents.push({ ...document, ref: String(origins.push(origin) - 1) });
  const pause = yieldEvery(signal);

  const notes = new Map<string, Set<string>>();
  for (const { profile, documents: sources } of owners) {
    const place = { store: latestStore(profile) ?? profile.settings.dbPath, profiles: [profile.name] };
    const all = sources.flatMap((source) => source.all);
    for (const document of all)
      add({ ref: document.ref, kind: document.kind, place: { ...place, label: document.place } }, document);
    notes.set(profile.name, new Set(all.filter(isNote).map(({ entry }) => entry)));
    unchecked.push(
      ...sources.flatMap(({ unreadable }) => unreadable.map((message) => ({ store: profile.home, message }))),
    );
  }
  for (const place of stores) {
    let store: Store | undefined;
    try {
      store = glanceAt(place.store);
      const aliases = aliasesByFact(store);
      for (const { factId, fact } of eachRecord(store, { past: false })) {
        const content = fact?.content ?? '';
        const tags = [...(aliases.get(factId) ?? []), fact?.tags ?? ''].join('\n');
        // A note with the same text is listed, and opens onto both.
        if (place.profiles.some((name) => notes.get(name)?.has(content))) continue;
        const parts = [{ start: 0, end: content.length }];
        const document = { kind: 'fact', content, tags, parts, place: '', path: '', writtenAt: 0 } as const;
        add(
          { ref: factRef(factId), kind: 'fact', factId, place },
          { ...document, findings: () => screen(content) },
        );
        await pause();
      }
    } catch (error) {
      if (!isFailure(error)) throw error;
      unchecked.push({ store: place.store, message: error.message });
    } finally {
      store?.close();
    }
    await pause();
  }
  return { memory: Memory.of(documents, () => engine.models), origins, unchecked };
}

/** Searches every store of every profile. It reads them again when one has changed, and lets go soon after the last search. */
export class Everywhere {
  readonly #engine: Engine;
  readonly #closing = new AbortController();
  #kept: { of: string; gathered: Promise<Gathered> } | undefined;
  #expiry: NodeJS.Timeout | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
    engine.modelsInUse.onForget(() => this.#letGo());
    engine.onClose(() => {
      this.#closing.abort();
      clearTimeout(this.#expiry);
      this.#letGo();
    });
  }

  /** With `all`, notes and skills too. */
  async search(search: string, all = false, byMeaning = false): Promise<SearchEverywhere> {
    const profiles = readProfiles(this.#engine.root);
    const stores = storesOf(profiles);
    const owners = all ? profiles.map(({ name }) => this.#engine.documentsOf(name)) : [];
    const gathered = await this.#gather(stores, owners);
    const { memory, origins, unchecked } = gathered;
    const { rows, total, embedded } = await (byMeaning ? addedByMeaning : retrieve)(
      memory,
      { search },
      { limit: MOST_HITS },
    );
    // It was let go of meanwhile, and may have begun on its vectors since.
    if ((await this.#kept?.gathered) !== gathered) memory.dropVectors();
    const hits = rows.flatMap((row) => {
      const origin = origins[Number(row.ref)];
      if (!origin) return [];
      const { place, ...entry } = origin;
      const { text, ...marked } = excerptOf(row);
      return { ...place, ...entry, content: text, ...marked };
    });
    const unknown = profiles.flatMap(({ home, problem }) =>
      problem ? { store: home, message: problem.message } : [],
    );
    const searched = stores.filter(({ store }) => !unchecked.some((place) => place.store === store)).length;
    return { hits, total, searched, ...(embedded && { embedded }), unchecked: [...unchecked, ...unknown] };
  }

  async #gather(stores: Place[], owners: Owned[]): Promise<Gathered> {
    const sources = owners.flatMap(({ documents }) => documents);
    for (const source of sources) await source.sync();
    const texts = sources.map(({ all, unreadable }) => [
      all.map(({ ref, content }) => ref + content),
      unreadable,
    ]);
    const of = digest([stores.map((place) => [place, fingerprint(place.store)]), texts]);
    if (this.#kept?.of !== of) {
      this.#letGo();
      this.#kept = { of, gathered: gather(stores, owners, this.#closing.signal, this.#engine) };
    }
    try {
      return await this.#kept.gathered;
    } finally {
      clearTimeout(this.#expiry);
      this.#expiry = setTimeout(() => this.#letGo(), KEEP_MS).unref();
    }
  }

  #letGo(): void {
    this.#kept?.gathered.then(({ memory }) => memory.dropVectors()).catch(() => {});
    this.#kept = undefined;
  }
}
