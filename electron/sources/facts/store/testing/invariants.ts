import { expect } from 'vitest';
import { linkedEntities } from '../entities.ts';
import { encodeFact, similarity } from '../hrr.ts';
import { selectFacts } from '../rows.ts';
import type { Store } from '../store.ts';
import { readVector } from '../vectors.ts';

/** Checks that the file is intact and that all derived data agrees with the facts. */
export function expectSound(store: Store): void {
  const { sql, layout } = store;
  const expectNone = (query: string): void => expect(sql.all(query), query).toEqual([]);
  expect(sql.column('PRAGMA integrity_check')).toEqual(['ok']);
  for (const index of ['facts_fts', 'fact_versions_fts'].filter((name) => layout.has(name))) {
    sql.run(`INSERT INTO ${index} (${index}, rank) VALUES ('integrity-check', 1)`);
  }
  expectNone('PRAGMA foreign_key_check');
  if (layout.history) {
    const rows = 'SELECT fact_id, content, category, tags FROM facts';
    const versions = "SELECT fact_id, content, category, tags FROM fact_versions WHERE status = 'current'";
    expectNone(`${rows} EXCEPT ${versions}`);
    expectNone(`${versions} EXCEPT ${rows}`);
    expectNone('SELECT fact_id FROM fact_versions INTERSECT SELECT fact_id FROM forgotten');
  }
  if (layout.has('entity_relations')) {
    const stored = 'SELECT src_entity_id, dst_entity_id FROM entity_relations';
    const pairs = `SELECT a.entity_id, b.entity_id FROM fact_entities a JOIN fact_entities b USING (fact_id)
      WHERE a.entity_id < b.entity_id`;
    expectNone(`${stored} EXCEPT ${pairs}`);
    expectNone(`${pairs} EXCEPT ${stored}`);
    expectNone(
      'SELECT entity_id FROM entities EXCEPT SELECT entity_id FROM fact_entities EXCEPT SELECT entity_id FROM entity_aliases',
    );
  }
  for (const { factId, content } of selectFacts(store, '1')) {
    const vector = readVector(store, factId) ?? new Float64Array(1);
    const names = linkedEntities(store, factId).map(({ name }) => name);
    expect(similarity(vector, encodeFact(content, names, vector.length)), `vector ${factId}`).toBeGreaterThan(
      0.99,
    );
  }
}
