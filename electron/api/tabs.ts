import type { tabCalls } from '../../shared/contract/tabs.ts';
import type { Handlers } from './handlers.ts';

const MOST_TABS = 20;

export function tabHandlers(): Handlers<typeof tabCalls> {
  /** The least recently heard from first. */
  const kept = new Map<string, string>();
  return {
    'tabs.keep'({ tab, typed }) {
      kept.delete(tab);
      kept.set(tab, typed);
      for (const old of [...kept.keys()].slice(0, -MOST_TABS)) kept.delete(old);
      return null;
    },
    'tabs.kept': ({ tab }) => kept.get(tab) ?? null,
  };
}
