import type { Models } from '../../index/meaning/models.ts';
import type { FactSourceOptions } from '../../sources/facts/fact-source.ts';
import { FactSource } from '../../sources/facts/fact-source.ts';
import { Memory } from '../memory.ts';

/** The facts of one file, with no Hermes around it. The caller closes `facts`. */
export function memoryOfFile(path: string, options?: FactSourceOptions, models?: Models): Memory {
  const facts = new FactSource(path, options);
  return new Memory({ path: facts.store.path, facts, models: () => models ?? null });
}
