import { yieldEvery } from '../../../platform/yield-every.ts';
import { linkedEntities } from './entities.ts';
import {
  atom,
  bind,
  encodeFact,
  fromBlob,
  type Phases,
  ROLE_CONTENT,
  ROLE_ENTITY,
  similarity,
  toBlob,
} from './hrr.ts';
import type { Tx } from './tx.ts';
import type { StoreReader } from './write-cache.ts';

const MAX_DIM = 65_536;
const VECTORS_PER_READ = 128;

function dimensionOf(store: StoreReader): number {
  const marked = Number(store.layout.meta.get('hrr_dim'));
  if (Number.isInteger(marked) && marked > 0 && marked <= MAX_DIM) return marked;
  const blob = store.sql.value('SELECT hrr_vector FROM facts WHERE hrr_vector IS NOT NULL LIMIT 1');
  return fromBlob(blob)?.length ?? store.hrrDim;
}

/** A stale vector is never noticed by the agent, so this must follow every change of text or links. */
export function encodeRow(tx: Tx, factId: number): void {
  if (!tx.layout.has('facts', 'hrr_vector')) return;
  const content = tx.sql.value<string>('SELECT CAST(content AS TEXT) FROM facts WHERE fact_id = ?', factId);
  if (content === undefined) return;
  const names = linkedEntities(tx.store, factId).map(({ name }) => name);
  const vector = toBlob(encodeFact(content, names, dimensionOf(tx.store)));
  tx.sql.run('UPDATE facts SET hrr_vector = ? WHERE fact_id = ?', vector, factId);
}

/** Banks sum up a category's vectors. Only the bundled provider reads them, and it copes with none. */
export function dropBanks(tx: Tx, ...categories: string[]): void {
  if (!tx.layout.has('memory_banks')) return;
  for (const category of categories)
    tx.sql.run('DELETE FROM memory_banks WHERE bank_name = ?', `cat:${category}`);
}

export function dropAllBanks(tx: Tx): void {
  if (tx.layout.has('memory_banks')) tx.sql.run('DELETE FROM memory_banks');
}

export const readVector = (store: StoreReader, factId: number): Phases | undefined =>
  store.read(() =>
    store.layout.has('facts', 'hrr_vector')
      ? fromBlob(store.sql.value('SELECT hrr_vector FROM facts WHERE fact_id = ?', factId))
      : undefined,
  );

export interface Related {
  factId: number;
  similarity: number;
}

/**
 * The facts in whose vector a name plays a part, as an entity or as a word, closest first. It reads
 * every vector unless `among` names the facts to try.
 */
export async function relatedFacts(
  store: StoreReader,
  name: string,
  { among, signal }: { among?: number[]; signal?: AbortSignal } = {},
): Promise<Related[]> {
  if (!store.layout.has('facts', 'hrr_vector')) return [];
  const dim = store.read(() => dimensionOf(store));
  const probes = [ROLE_ENTITY, ROLE_CONTENT].map((role) =>
    bind(atom(name.toLowerCase(), dim), atom(role, dim)),
  );
  const floor = Math.min(0.5, Math.max(0.2, 8 * Math.sqrt(0.5 / dim)));
  const ids = among ?? store.read(() => store.sql.column<number>('SELECT fact_id FROM facts'));
  const pause = yieldEvery(signal);
  const found: Related[] = [];
  for (let start = 0; start < ids.length; start += VECTORS_PER_READ) {
    const batch = store.read(() =>
      ids
        .slice(start, start + VECTORS_PER_READ)
        .map((factId) => ({ factId, vector: readVector(store, factId) })),
    );
    for (const { factId, vector } of batch) {
      if (vector?.length !== dim) continue;
      const best = Math.max(...probes.map((probe) => similarity(vector, probe)));
      if (best >= floor) found.push({ factId, similarity: best });
    }
    await pause();
  }
  return found.sort((a, b) => b.similarity - a.similarity || a.factId - b.factId);
}
