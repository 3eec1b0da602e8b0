// What a store can lose without losing a fact: who and where a version came from, and words of a past version.

import type { Database } from 'better-sqlite3';
import type { Match } from '../../../../shared/trace.ts';
import { columnsOf } from '../../../hermes/state-db.ts';
import type { FactSource } from '../../../sources/facts/fact-source.ts';
import { settleSweep, sweepEverything } from '../../../sources/facts/store/sweep.ts';
import { oweScrub } from '../../../sources/facts/store/tx.ts';
import { cutsOf, type Erased } from '../../../sources/source.ts';
import type { Hit } from '../read-rows.ts';
import type { Finder } from './finder.ts';
import { Redactor } from './redactor.ts';

const LABELS: Record<string, string[]> = {
  fact_versions: ['src_user_name', 'src_user_id', 'src_chat_id', 'src_thread_id'],
  fact_confirmations: ['user_id'],
};

export const labelsIn = ({ table, row, columns }: Hit): string[] =>
  columns.filter((column) => LABELS[table]?.includes(column)).map((column) => String(row[column]));

/** If the fact is current and only its past says it, the wordings and tags of that past which do. */
export function pastMatch(db: Database, factId: number, finder: Finder): Match<string> | undefined {
  if (!columnsOf(db, 'fact_versions').has('status')) return undefined;
  const texts = (table: string): string[] =>
    db
      .prepare<[number], unknown[]>(`SELECT content, tags FROM ${table} WHERE fact_id = ?`)
      .raw()
      .all(factId)
      .flat()
      .filter((text) => typeof text === 'string');
  const holds = (text: string): boolean => finder.find(text).length > 0;
  const now = texts('facts');
  const past = [...new Set(texts('fact_versions').filter(holds))];
  if (!now[0] || now.some(holds) || past.length === 0) return undefined;
  return { type: 'past', factId, wordings: past, kept: now[0] };
}

/** Blanks the ticked labels and past wordings, then forgets the ticked facts. The file is scrubbed once. */
export async function eraseInStore(
  facts: FactSource,
  ticked: Match<string>[],
  finder: Finder,
): Promise<Erased> {
  const [labels, pasts] = [cutsOf(ticked, 'label'), cutsOf(ticked, 'past')];
  if (labels.length + pasts.length === 0) return facts.erase(ticked, {});
  const redactor = new Redactor(finder, () => true);
  const blanked = await facts.write((tx) => {
    for (const [table, columns] of Object.entries(LABELS).filter(([name]) => tx.layout.has(name))) {
      for (const column of columns)
        for (const { label } of labels)
          tx.sql.run(`UPDATE ${table} SET ${column} = NULL WHERE ${column} = ?`, label);
    }
    const isAsShown = (match: (typeof pasts)[number]): boolean =>
      JSON.stringify(pastMatch(facts.store.db, match.factId, finder)) === JSON.stringify(match);
    const unchanged = pasts.filter(isAsShown);
    for (const { factId, wordings } of unchanged) {
      for (const wording of wordings) {
        for (const column of ['content', 'tags']) {
          const where = `fact_id = ? AND ${column} = ? AND status != 'current'`;
          tx.sql.run(
            `UPDATE fact_versions SET ${column} = ? WHERE ${where}`,
            redactor.text(wording),
            factId,
            wording,
          );
        }
      }
      if (!tx.layout.has('version_names')) continue;
      const ofFact = 'version_id IN (SELECT version_id FROM fact_versions WHERE fact_id = ?)';
      for (const name of tx.sql.column<string>(`SELECT name FROM version_names WHERE ${ofFact}`, factId)) {
        if (finder.matcher.test(name))
          tx.sql.run(`DELETE FROM version_names WHERE name = ? AND ${ofFact}`, name, factId);
      }
    }
    sweepEverything(tx);
    settleSweep(tx);
    oweScrub(tx);
    return labels.length + unchanged.length;
  });
  const { count } = await facts.erase(cutsOf(ticked, 'fact'), {});
  if (count === 0) await facts.erase([{ type: 'leftovers' }], {});
  return { count: count + blanked };
}
