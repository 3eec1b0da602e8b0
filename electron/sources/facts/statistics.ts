import { ORIGINS } from '../../../shared/facts.ts';
import type { StoreReader } from './store/index.ts';
import { countRows as count } from './store/reads.ts';

const ENDED = `status = 'ended' AND fact_id NOT IN (SELECT fact_id FROM facts) AND NOT EXISTS (
  SELECT 1 FROM fact_versions AS later
  WHERE later.fact_id = fact_versions.fact_id AND later.seq > fact_versions.seq AND later.status != 'corrected')`;

export const countFacts = (store: StoreReader): number => count(store, 'facts');

export const headCounts = (store: StoreReader): Record<'facts' | 'ended' | 'forgotten', number> =>
  store.read(() => ({
    facts: countFacts(store),
    ended: count(store, 'fact_versions', ENDED),
    forgotten: count(store, 'forgotten'),
  }));

function originCounts(store: StoreReader, facts: number): Record<string, number> {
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
function entityIndex(store: StoreReader): 'current' | 'outdated' {
  const rules = count(store, 'meta', "key = 'entity_rules' AND CAST(value AS INTEGER) >= ?", ENTITY_RULES);
  return rules > 0 ? 'current' : 'outdated';
}

/** Under the names that the plugin gives them. */
export function statistics(store: StoreReader, minTrust: number): Record<string, unknown> {
  const { facts, ended, forgotten } = headCounts(store);
  const categories = "SELECT coalesce(category, 'general'), count(*) FROM facts GROUP BY 1";
  return {
    facts,
    entity_index: entityIndex(store),
    by_category: Object.fromEntries(store.sql.tuples<[string, number]>(categories)),
    recalled_at_least_once: count(store, 'facts', 'retrieval_count > 0'),
    without_keywords: count(
      store,
      'facts',
      "instr(char(10) || coalesce(tags, ''), char(10) || 'keywords: ') = 0",
    ),
    low_trust: count(store, 'facts', 'trust_score < ?', minTrust),
    history: {
      past_versions: count(store, 'fact_versions', "status IN ('changed', 'ended')"),
      corrected: count(store, 'fact_versions', "status = 'corrected'"),
      ended_facts: ended,
      merged_facts: count(store, 'fact_merges'),
      forgotten,
    },
    origin: originCounts(store, facts),
    structural_recall: store.layout.has('facts', 'hrr_vector'),
  };
}
