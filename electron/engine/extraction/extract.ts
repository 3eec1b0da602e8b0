import type { Provenance } from '../../../shared/facts.ts';
import { closedVersionsWithText, holderOf } from '../../sources/facts/store/index.ts';
import * as writes from '../../sources/facts/writes.ts';
import type { Memory } from '../memory.ts';
import { neighboursOf } from '../review/neighbours.ts';
import type { Statement } from './statements.ts';

type SkipReason = 'screened' | 'forgotten' | 'past' | 'duplicate' | 'too_many';

export interface Extraction {
  stored: (Statement & { factId: number })[];
  /** Why each of the other statements was left out. */
  skipped: SkipReason[];
}

/** A message with more than this is a pasted document, not a person talking. */
const MOST_PER_MESSAGE = 50;
/** Nobody chose these words to be remembered. */
const TRUST_PENALTY = 0.1;

function objection({ facts: { store } }: Memory, content: string): SkipReason | undefined {
  const bare = content.replace(/[.!。！\s]+$/, '');
  const spellings = [...new Set([content, bare, `${bare}.`, `${bare}。`])];
  if (!writes.isWritable(content)) return 'screened';
  if (spellings.some((text) => holderOf(store, text))) return 'duplicate';
  if (spellings.some((text) => store.wasForgotten(text))) return 'forgotten';
  return spellings.some((text) => closedVersionsWithText(store, text).length > 0) ? 'past' : undefined;
}

/** Stores the statements that are new. What was forgotten, replaced or corrected does not come back this way. */
export async function extract(
  memory: Memory,
  statements: Statement[],
  source: Provenance,
): Promise<Extraction> {
  const { stored, skipped }: Extraction = { stored: [], skipped: [] };
  const trust = Number((memory.facts.store.defaultTrust - TRUST_PENALTY).toFixed(6));
  for (const statement of statements.slice(0, MOST_PER_MESSAGE)) {
    const { similar, past } = await neighboursOf(memory, statement.content);
    const reworded = similar.length > 0 ? 'duplicate' : past.length > 0 ? 'past' : undefined;
    // Judged inside the write, so that a forget cannot slip in between.
    const outcome = await memory.facts.write(
      (tx) =>
        objection(memory, statement.content) ?? reworded ?? writes.add(tx, { ...statement, trust, source }),
    );
    if (typeof outcome === 'string') skipped.push(outcome);
    else stored.push({ ...statement, factId: outcome.factId });
  }
  return {
    stored,
    skipped: [...skipped, ...statements.slice(MOST_PER_MESSAGE).map(() => 'too_many' as const)],
  };
}
