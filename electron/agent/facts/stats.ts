import { isProvisional } from '../../engine/names.ts';
import { statistics } from '../../sources/facts/statistics.ts';
import { readEntities } from '../../sources/facts/store/index.ts';
import { reading } from './action.ts';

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
  const { store, recalls } = memory.facts;
  await recalls.flush();
  return store.read(() => {
    const entities = readEntities(store);
    return {
      ...statistics(store, settings.minTrust),
      entities: entities.length,
      provisional_entities: entities.filter(isProvisional).length,
      text_aliases: entities.flatMap(({ textAliases }) => textAliases).length,
      search_by_meaning: false,
      database: store.path,
      ...(settings.maxTokens > 0 && { prefetch_budget: settings.maxTokens }),
    };
  });
});
