import type { FactSourceOptions } from '../../sources/facts/fact-source.ts';
import { FactSource } from '../../sources/facts/fact-source.ts';
import { Memory } from '../memory.ts';

/** The facts of one file, with no Hermes around it. The caller closes `facts`. */
export function memoryOfFile(path: string, options?: FactSourceOptions): Memory {
  const facts = new FactSource(path, options);
  return new Memory({ path: facts.store.path, facts });
}
