import type { Database } from 'better-sqlite3';
import type { Match } from '../../../shared/trace.ts';
import { columnsOf } from '../../hermes/state-db.ts';

export const isStore = (db: Database): boolean =>
  columnsOf(db, 'facts').has('trust_score') && columnsOf(db, 'fact_entities').has('entity_id');

/** All that forgetting the fact would take: each of its wordings, and those of the copies merged into it. */
export function readFactMatch(db: Database, factId: number): Match<string> {
  const has = (table: string): boolean => columnsOf(db, table).has('fact_id');
  const merges = columnsOf(db, 'fact_merges').has('into_fact_id');
  const copies = merges
    ? 'OR fact_id IN (SELECT from_fact_id FROM fact_merges WHERE into_fact_id = @factId)'
    : '';
  const column = (name: string): string[] => {
    const values = ['facts', 'fact_versions']
      .filter(has)
      .flatMap((table) =>
        db
          .prepare<{ factId: number }, string | null>(
            `SELECT CAST(${name} AS TEXT) FROM ${table} WHERE fact_id = @factId ${copies} ORDER BY rowid DESC`,
          )
          .pluck()
          .all({ factId }),
      );
    return [...new Set(values.flatMap((value) => value || []))];
  };
  return { type: 'fact', factId, wordings: column('content'), tags: column('tags') };
}
