import type { Version } from '../../../shared/facts.ts';
import type { Withholding } from '../../../shared/findings.ts';
import type { Compared, Neighbours } from '../../engine/review/neighbours.ts';
import { screen } from '../../safety/screen.ts';
import type { Answer } from '../tool.ts';
import { quarantineMark, rounded } from './rows.ts';

const MOST_NAMED = 3;

function hintFor({ similar, conflicts, past }: Neighbours): string | undefined {
  if (conflicts.length > 0)
    return 'If this replaces one of possible_conflicts, end that fact. Next time, use change.';
  if (similar.length > 0) return 'If one of similar says the same, merge this fact into it.';
  return past.length > 0
    ? 'This reads like something that stopped being true. Check that it holds again.'
    : undefined;
}

/** The part of add's answer that names them. */
export function neighboursJson(neighbours: Neighbours, withholds: Withholding): Answer {
  const named = <Text extends Version>(compared: Compared<Text>[], more?: (other: Text) => Answer) =>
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
