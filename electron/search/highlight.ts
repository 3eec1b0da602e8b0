import type { Span } from '../../shared/facts.ts';
import { visitKeys } from '../text/keys.ts';
import type { Corpus } from './corpus.ts';
import type { Query } from './query.ts';

/** A term's weaker matches are not marked in a text that has much better ones. */
const CLOSE_TO_BEST = 0.32;

function merge(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

/** Marks in any text the words by which the query would find it. */
export function highlighter({ vocabulary }: Corpus, query: Query): (text: string) => Span[] {
  const terms = query.terms.map(({ alternatives }) =>
    alternatives.map((alternative) => ({
      ...alternative,
      parts: alternative.parts.map((part) => new Set(part.map((id) => vocabulary.keyOf(id)))),
    })),
  );
  return (text) => {
    const places: (Span & { key: string })[] = [];
    visitKeys(text, (key, start, end) => places.push({ key, start, end }));
    return merge(
      terms.flatMap((alternatives) => {
        const found = alternatives.map(({ strength, parts, least = parts.length }) => {
          const held = parts
            .map((keys) => places.filter(({ key }) => keys.has(key)))
            .filter((at) => at.length > 0);
          return {
            spans: held.flat(),
            strength: held.length >= least ? (strength * held.length) / parts.length : 0,
          };
        });
        const best = Math.max(...found.map(({ strength }) => strength));
        // Scattered pieces are marked only for want of the whole.
        const marked = found.filter(({ strength }, at) =>
          alternatives[at]?.parts.length === 1 ? strength >= best - CLOSE_TO_BEST : strength === best,
        );
        return marked.flatMap(({ spans, strength }) => (strength > 0 ? spans : []));
      }),
    );
  };
}
