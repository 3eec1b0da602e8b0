import { reading } from './action.ts';
import { nextPage, rangeOf } from './arguments.ts';
import { byTrust } from './finding.ts';

export const exportFacts = reading(
  { markdown: '# Holographic facts (0 of 0)\n', count: 0 },
  async ({ facts: { store } }, args) => {
    const { pluginPage } = await import('../../engine/transfer/write/plugin-page.ts');
    return store.read(() => {
      const { facts, total } = byTrust(store, args);
      const factIds = facts.map(({ factId }) => factId);
      return { ...pluginPage(store, factIds), ...nextPage(total, rangeOf(args)) };
    });
  },
);
