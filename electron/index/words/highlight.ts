import type { Span } from '../../../shared/facts.ts';
import { visitKeys } from '../../text/keys.ts';
import type { Corpus } from './corpus.ts';
import type { Query } from './query.ts';
import type { Alternative } from './term.ts';

/** A term's weaker matches are not marked in a text that has much better ones. */
const CLOSE_TO_BEST = 0.32;

/** An alternative, ready for looking words up in. */
type Prepared = Omit<Alternative, 'parts'> & { parts: Set<number>[] };

function merge(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

/** The words of a text by which it answers one term. */
function wordsFor(alternatives: Prepared[], present: number[]): number[] {
  const found = alternatives.map(({ strength, parts, least = parts.length }) => {
    const held = parts.map((part) => present.filter((id) => part.has(id))).filter((ids) => ids.length > 0);
    const share = held.length >= least ? held.length / parts.length : 0;
    return { ids: held.flat(), strength: strength * share, whole: parts.length === 1 };
  });
  const best = Math.max(...found.map(({ strength }) => strength));
  // Scattered pieces are marked only for want of the whole.
  return found
    .filter(({ strength, whole }) => strength > 0 && strength >= best - (whole ? CLOSE_TO_BEST : 0))
    .flatMap(({ ids }) => ids);
}

/** Marks in any text the words by which the query would find it. */
export function highlighter({ vocabulary }: Corpus, query: Query): (text: string) => Span[] {
  const terms = query.terms.map(({ alternatives }) =>
    alternatives.map((alternative) => ({
      ...alternative,
      parts: alternative.parts.map((part) => new Set(part)),
    })),
  );
  const wanted = query.terms.flatMap(({ alternatives }) => alternatives.flatMap(({ parts }) => parts.flat()));
  const ids = new Map(wanted.map((id) => [vocabulary.keyOf(id), id]));
  return (text) => {
    const places: (Span & { id: number })[] = [];
    visitKeys(text, (key, start, end) => {
      const id = ids.get(key);
      if (id !== undefined) places.push({ id, start, end });
    });
    const present = [...new Set(places.map(({ id }) => id))];
    const marked = new Set(terms.flatMap((alternatives) => wordsFor(alternatives, present)));
    return merge(places.filter(({ id }) => marked.has(id)));
  };
}
