// What a new text resembles or contradicts. Import it lazily: it brings the review's lexicons.

import type { Version } from '../../../shared/facts.ts';
import { isFactRow } from '../../../shared/listing.ts';
import { splitTag } from '../../../shared/notes.ts';
import { factOfPastId, pastId } from '../../index/word-indexes.ts';
import { readRecords } from '../../sources/facts/store/index.ts';
import type { Memory } from '../memory.ts';
import { retrieve } from '../search/retrieve.ts';
import { type Comparison, compareClaims } from './claims/compare.ts';
import { readClaim } from './claims/read-claim.ts';

const CANDIDATES = 10;

export type Compared<Text> = Comparison & { other: Text };

/** The closest first. */
function compareAll<Text extends { content: string }>(content: string, others: Text[]): Compared<Text>[] {
  if (others.length === 0) return [];
  const claim = readClaim(splitTag(content).text);
  return others
    .map((other) => ({ ...compareClaims(claim, readClaim(splitTag(other.content).text)), other }))
    .sort((a, b) => b.overlap - a.overlap);
}

/** Versions that were once true. A large store's past is not indexed just for this. */
async function versionsLike(memory: Memory, content: string): Promise<Version[]> {
  if (!memory.past.ready && memory.isLarge) return [];
  const { store } = memory.facts;
  const { index } = await memory.current(memory.past);
  const hits = index.size > 0 ? index.search(content, { limit: CANDIDATES }) : [];
  return hits.flatMap(({ id }) => {
    const factId = factOfPastId(id);
    const versions = readRecords(store, factId, factId)[0]?.versions ?? [];
    return versions.filter(
      ({ seq, status }) => pastId(factId, seq) === id && (status === 'changed' || status === 'ended'),
    );
  });
}

export interface Neighbours {
  similar: Compared<Version>[];
  conflicts: Compared<Version>[];
  past: Compared<Version>[];
}

/** `factId` is the fact that has the text, if it is stored already. */
export async function neighboursOf(memory: Memory, content: string, factId?: number): Promise<Neighbours> {
  const facts = (await retrieve(memory, { search: content }, { limit: CANDIDATES + 1, hurried: true })).rows
    .filter(isFactRow)
    .filter((fact) => fact.factId !== factId);
  const present = compareAll(content, facts);
  return {
    similar: present.filter(({ relation }) => relation === 'duplicate'),
    conflicts: present.filter(({ relation }) => relation === 'conflict'),
    past: compareAll(content, await versionsLike(memory, content)).filter(
      ({ relation }) => relation === 'duplicate',
    ),
  };
}
