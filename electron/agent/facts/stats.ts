import { ORIGINS } from '../../../shared/facts.ts';
import { isProvisional } from '../../memory/entities.ts';
import { readEntities, type Store } from '../../store/index.ts';
import type { Answer } from '../tool.ts';
import { reading } from './action.ts';

function count(store: Store, table: string, where = '1', ...values: unknown[]): number {
  if (!store.layout.has(table)) return 0;
  return store.sql.value<number>(`SELECT count(*) FROM ${table} WHERE ${where}`, ...values) ?? 0;
}

const ENDED = `status = 'ended' AND fact_id NOT IN (SELECT fact_id FROM facts) AND NOT EXISTS (
  SELECT 1 FROM fact_versions AS later
  WHERE later.fact_id = fact_versions.fact_id AND later.seq > fact_versions.seq AND later.status != 'corrected')`;

const historyCounts = (store: Store): Answer => ({
  past_versions: count(store, 'fact_versions', "status IN ('changed', 'ended')"),
  corrected: count(store, 'fact_versions', "status = 'corrected'"),
  ended_facts: count(store, 'fact_versions', ENDED),
  merged_facts: count(store, 'fact_merges'),
  forgotten: count(store, 'forgotten'),
});

function originCounts(store: Store, facts: number): Answer {
  const recorded = store.layout.has('fact_versions', 'src_origin');
  const known = ORIGINS.map((origin): [string, number] => [
    origin,
    recorded ? count(store, 'fact_versions', "status = 'current' AND src_origin = ?", origin) : 0,
  ]);
  return {
    ...Object.fromEntries(known),
    unknown: known.reduce((rest, [, counted]) => rest - counted, facts),
    confirmations: count(store, 'fact_confirmations'),
  };
}

/** The version of the rules for finding names that the plugin has had since 0.28. */
const ENTITY_RULES = 5;

/** Whether the links were made by those rules. If not, such a plugin makes them again when it opens the file. */
function entityIndex(store: Store): 'current' | 'outdated' {
  const rules = count(store, 'meta', "key = 'entity_rules' AND CAST(value AS INTEGER) >= ?", ENTITY_RULES);
  return rules > 0 ? 'current' : 'outdated';
}

/** The same keys as for a store, so that a script need not know whether there is one yet. */
const NO_STORE = {
  facts: 0,
  entities: 0,
  provisional_entities: 0,
  text_aliases: 0,
  entity_index: 'current',
  by_category: {},
  recalled_at_least_once: 0,
  without_keywords: 0,
  low_trust: 0,
  history: { past_versions: 0, corrected: 0, ended_facts: 0, merged_facts: 0, forgotten: 0 },
  origin: { said: 0, confirmed: 0, inferred: 0, unknown: 0, confirmations: 0 },
  structural_recall: true,
  search_by_meaning: false,
  database: null,
};

export const stats = reading(NO_STORE, async (memory, _args, { settings }) => {
  const { store } = memory;
  await memory.recalls.flush();
  return store.read(() => {
    const facts = count(store, 'facts');
    const entities = readEntities(store);
    const categories = "SELECT coalesce(category, 'general'), count(*) FROM facts GROUP BY 1";
    return {
      facts,
      entities: entities.length,
      provisional_entities: entities.filter(isProvisional).length,
      text_aliases: entities.flatMap(({ textAliases }) => textAliases).length,
      entity_index: entityIndex(store),
      by_category: Object.fromEntries(store.sql.tuples<[string, number]>(categories)),
      recalled_at_least_once: count(store, 'facts', 'retrieval_count > 0'),
      without_keywords: count(
        store,
        'facts',
        "instr(char(10) || coalesce(tags, ''), char(10) || 'keywords: ') = 0",
      ),
      low_trust: count(store, 'facts', 'trust_score < ?', settings.minTrust),
      history: historyCounts(store),
      origin: originCounts(store, facts),
      structural_recall: store.layout.has('facts', 'hrr_vector'),
      search_by_meaning: false,
      database: store.path,
      ...(settings.maxTokens > 0 && { prefetch_budget: settings.maxTokens }),
    };
  });
});
