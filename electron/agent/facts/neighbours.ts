// What a new text resembles or contradicts. Import it lazily: it brings the review's lexicons.
import type { Fact, Version } from '../../../shared/facts.ts';
import type { Memory } from '../../memory/memory.ts';
import { factsLike } from '../../memory/search.ts';
import { factOfPastId, pastId } from '../../memory/text-indexes.ts';
import { type Comparison, compareClaims } from '../../review/compare.ts';
import { readClaim } from '../../review/read-claim.ts';
import { screen } from '../../screen/screen.ts';
import { readRecords } from '../../store/index.ts';
import type { Answer } from '../tool.ts';
import { quarantineMark, rounded } from './rows.ts';

const CANDIDATES = 10;
const MOST_NAMED = 3;

type Compared<Text> = Comparison & { other: Text };

/** The closest first. */
function compareAll<Text extends { content: string }>(content: string, others: Text[]): Compared<Text>[] {
  if (others.length === 0) return [];
  const claim = readClaim(content);
  return others
    .map((other) => ({ ...compareClaims(claim, readClaim(other.content)), other }))
    .sort((a, b) => b.overlap - a.overlap);
}

/** Versions that were once true. A large store's past is not indexed just for this. */
async function versionsLike(memory: Memory, content: string): Promise<Version[]> {
  if (!memory.past.ready && memory.isLarge) return [];
  const { store } = memory;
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
  similar: Compared<Fact>[];
  conflicts: Compared<Fact>[];
  past: Compared<Version>[];
}

/** `factId` is the fact that has the text, if it is stored already. */
export async function neighboursOf(memory: Memory, content: string, factId?: number): Promise<Neighbours> {
  const facts = (await factsLike(memory, content, CANDIDATES + 1)).filter((fact) => fact.factId !== factId);
  const present = compareAll(content, facts);
  return {
    similar: present.filter(({ relation }) => relation === 'duplicate'),
    conflicts: present.filter(({ relation }) => relation === 'conflict'),
    past: compareAll(content, await versionsLike(memory, content)).filter(
      ({ relation }) => relation === 'duplicate',
    ),
  };
}

function hintFor({ similar, conflicts, past }: Neighbours): string | undefined {
  if (conflicts.length > 0)
    return 'If this replaces one of possible_conflicts, end that fact. Next time, use change.';
  if (similar.length > 0) return 'If one of similar says the same, merge this fact into it.';
  return past.length > 0
    ? 'This reads like something that stopped being true. Check that it holds again.'
    : undefined;
}

/** The part of add's answer that names them. */
export function neighboursJson(neighbours: Neighbours, withholds: boolean): Answer {
  const named = <Text extends Fact | Version>(compared: Compared<Text>[], more?: (other: Text) => Answer) =>
    compared.length === 0
      ? undefined
      : compared.slice(0, MOST_NAMED).map(({ other, overlap }) => ({
          fact_id: other.factId,
          content: other.content,
          word_overlap: rounded(overlap),
          ...more?.(other),
          ...quarantineMark(screen(other.content), withholds),
        }));
  return {
    similar: named(neighbours.similar),
    possible_conflicts: named(neighbours.conflicts),
    past_versions: named(neighbours.past, ({ status, validTo }) => ({ status, until: validTo })),
    hint: hintFor(neighbours),
  };
}
