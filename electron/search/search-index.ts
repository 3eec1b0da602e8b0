import type { Span } from '../../shared/facts.ts';
import { contentTerms } from '../text/terms.ts';

export interface MatchOptions {
  /** The query is still being typed: its last word may be unfinished, and more words narrow the list. */
  prefix?: boolean;
  /** A word that no text holds may stand for one that is spelt nearly the same. */
  typos?: boolean;
}

export interface SearchOptions extends MatchOptions {
  /** Absent for all matches. */
  limit?: number;
  accept?: (id: number) => boolean;
  /** Multiplies a match's relevance, before `limit` applies: trust and decay, for example. */
  boost?: (id: number) => number;
}

export interface Hit {
  id: number;
  /** In 0..1, times the boost. */
  score: number;
}

/** Finds texts by their words. It keeps no text, and lives in memory only. */
export class SearchIndex {
  readonly #terms = new Map<number, Set<string>>();

  /** Adds a text, or replaces the one with this id. */
  put(id: number, text: string): void {
    this.#terms.set(id, new Set(contentTerms(text)));
  }

  remove(id: number): void {
    this.#terms.delete(id);
  }

  /** Best first. */
  search(query: string, { limit, accept, boost }: SearchOptions = {}): Hit[] {
    const wanted = contentTerms(query);
    const hits: Hit[] = [];
    for (const [id, terms] of this.#terms) {
      const held = wanted.filter((term) => terms.has(term)).length;
      if (held > 0 && (!accept || accept(id)))
        hits.push({ id, score: (held / wanted.length) * (boost?.(id) ?? 1) });
    }
    return hits.sort((a, b) => b.score - a.score).slice(0, limit);
  }

  /** Prepares a query once, to mark where it matches in many texts. */
  highlighter(query: string, _options: MatchOptions = {}): (text: string) => Span[] {
    const wanted = new Set(contentTerms(query));
    return (text) =>
      [...text.matchAll(/[\p{L}\p{N}]+/gu)]
        .filter(([word]) => contentTerms(word).some((term) => wanted.has(term)))
        .map(({ index, 0: word }) => ({ start: index, end: index + word.length }));
  }
}
