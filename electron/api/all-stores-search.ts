import type { SearchEverywhere, StoreHit } from '../../shared/contract/setup.ts';
import { isFailure } from '../../shared/failure.ts';
import type { Profile } from '../../shared/hermes.ts';
import { storeLabeller } from '../hermes/store-labels.ts';
import { listStores } from '../hermes/store-paths.ts';
import { breather } from '../isolate/breathe.ts';
import { screen } from '../screen/screen.ts';
import { SearchIndex } from '../search/search-index.ts';
import type { Store } from '../store/index.ts';
import { fingerprint, glanceAt } from './all-stores.ts';

const MOST_HITS = 200;
const ROWS_AT_ONCE = 2_000;
const KEEP_MS = 60_000;

type Place = Pick<StoreHit, 'store' | 'profiles' | 'label'>;

interface Indexed {
  index: SearchIndex;
  /** By their id in the index. */
  facts: { place: Place; factId: number; content: string }[];
  unchecked: SearchEverywhere['unchecked'];
}

/** Each file once, however many profiles share it. */
function placesOf(profiles: Profile[]): Place[] {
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

/** In short reads, so that the agent is never kept waiting. */
function* factsIn(store: Store): Generator<[number, string, string]> {
  const sql = `SELECT fact_id, CAST(content AS TEXT), coalesce(tags, '') FROM facts
    WHERE fact_id > ? ORDER BY fact_id LIMIT ${ROWS_AT_ONCE}`;
  for (let after: number | undefined = -1; after !== undefined; ) {
    const rows: [number, string, string][] = store.read(() => store.sql.tuples(sql, after));
    yield* rows;
    after = rows.at(-1)?.[0];
  }
}

async function buildIndex(places: Place[], signal: AbortSignal): Promise<Indexed> {
  const indexed: Indexed = { index: new SearchIndex(), facts: [], unchecked: [] };
  const breathe = breather(signal);
  for (const place of places) {
    let store: Store | undefined;
    try {
      store = glanceAt(place.store);
      for (const [factId, content, tags] of factsIn(store)) {
        indexed.index.put(indexed.facts.push({ place, factId, content }) - 1, `${content}\n${tags}`);
        await breathe();
      }
    } catch (error) {
      if (!isFailure(error)) throw error;
      indexed.unchecked.push({ store: place.store, message: error.message });
    } finally {
      store?.close();
    }
    await breathe();
  }
  return indexed;
}

/**
 * One index over the current facts of every store, because scores from separate ones do not compare.
 * It is built again when a file has changed, and let go soon after the last search.
 */
export class AllStoresSearch {
  readonly #closing = new AbortController();
  #kept: { of: string; indexed: Promise<Indexed> } | undefined;
  #expiry: NodeJS.Timeout | undefined;

  async search(profiles: Profile[], query: string): Promise<SearchEverywhere> {
    const places = placesOf(profiles);
    const { index, facts, unchecked } = await this.#indexOf(places);
    const found = index.search(query);
    const highlight = index.highlighter(query);
    const hits = found
      .slice(0, MOST_HITS)
      .flatMap(({ id }) => facts[id] ?? [])
      .map(({ place, factId, content }) => ({
        ...place,
        factId,
        content,
        findings: screen(content),
        matches: highlight(content),
      }));
    const unknown = profiles.flatMap(({ home, problem }) =>
      problem ? { store: home, message: problem.message } : [],
    );
    return {
      hits,
      total: found.length,
      searched: places.length - unchecked.length,
      unchecked: [...unchecked, ...unknown],
    };
  }

  close(): void {
    this.#closing.abort();
    clearTimeout(this.#expiry);
  }

  async #indexOf(places: Place[]): Promise<Indexed> {
    const of = JSON.stringify(places.map((place) => [place, fingerprint(place.store)]));
    if (this.#kept?.of !== of) this.#kept = { of, indexed: buildIndex(places, this.#closing.signal) };
    try {
      return await this.#kept.indexed;
    } finally {
      clearTimeout(this.#expiry);
      this.#expiry = setTimeout(() => {
        this.#kept = undefined;
      }, KEEP_MS).unref();
    }
  }
}
