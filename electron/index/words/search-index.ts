import type { Span } from '../../../shared/facts.ts';
import type { Word } from '../../text/words.ts';
import { Corpus } from './corpus.ts';
import { highlighter } from './highlight.ts';
import { type MatchOptions, parseQuery, type Query, readQuery, termsFor } from './query.ts';
import { eachMatch, type Hit, type MatchVisitor, type RankOptions, rank, weigh } from './ranking.ts';
import type { Reach } from './term.ts';

export type { Hit, MatchOptions };
export type SearchOptions = MatchOptions & RankOptions;

export interface EvidenceOptions extends RankOptions {
  /** By a word's key, the ids of texts that count as holding it. */
  linked?: Map<string, number[]> | undefined;
}

const LOOSELY = (): Reach => ({ prefix: false, typos: false, loose: true });

/** Which of some words each of the best texts holds: what recall judges a match by. */
export interface Evidence {
  /** `holders` counts the texts with the word itself, and `near` those with anything that answers for it. */
  terms: { word: Word; weight: number; holders: number; near: number; named: boolean }[];
  /** `strengths` is by term, 0 where the text lacks it. */
  hits: (Hit & { strengths: number[] })[];
}

/** Finds texts by their words. It keeps no text, and lives in memory only. */
export class SearchIndex {
  readonly #corpus = new Corpus();
  /** A search is usually followed by highlighting for the same query. */
  #parsed: { key: string; query: Query } | undefined;

  /** `unread` counts texts that are left out because they cannot match. They still make a word rarer. */
  constructor(unread = 0) {
    this.#corpus.unread = unread;
  }

  get size(): number {
    return this.#corpus.size;
  }

  /** Adds a text, or replaces the one with this id. */
  put(id: number, text: string): void {
    this.#parsed = undefined;
    this.#corpus.put(id, text);
  }

  remove(id: number): void {
    this.#parsed = undefined;
    this.#corpus.remove(id);
  }

  #parse(text: string, { prefix = false, typos = false }: MatchOptions): Query {
    const key = `${prefix} ${typos} ${text}`;
    if (this.#parsed?.key !== key)
      this.#parsed = { key, query: parseQuery(this.#corpus, text, { prefix, typos }) };
    return this.#parsed.query;
  }

  /** Best first; of equals, the higher id. */
  search(text: string, options: SearchOptions = {}): Hit[] {
    const query = this.#parse(text, options);
    return rank(this.#corpus, weigh(this.#corpus, query), query.required, options);
  }

  /** For a caller that sorts only as many as it needs. `visit` must not search. */
  eachMatch(
    text: string,
    options: MatchOptions & Pick<EvidenceOptions, 'linked'>,
    visit: MatchVisitor,
  ): void {
    const { terms: parsed, required } = this.#parse(text, options);
    const terms = parsed.map((term) => ({ ...term, linked: options.linked?.get(term.word.key) }));
    eachMatch(this.#corpus, weigh(this.#corpus, { terms, required }), required, visit);
  }

  /** Prepares a query once, to mark where it matches in many texts of this index. */
  highlighter(text: string, options: MatchOptions = {}): (text: string) => Span[] {
    return highlighter(this.#corpus, this.#parse(text, options));
  }

  /** A message's words, read in the light of the languages and names that the index holds. */
  read(message: string): Word[] {
    return readQuery(this.#corpus, message);
  }

  /** Marks in a text what `evidence` takes for these words. */
  highlighterOf(words: Word[], { loose = true } = {}): (text: string) => Span[] {
    const terms = termsFor(this.#corpus, words, () => ({ ...LOOSELY(), loose }));
    return highlighter(this.#corpus, { terms, required: 0 });
  }

  evidence(words: Word[], { linked, ...options }: EvidenceOptions): Evidence {
    const corpus = this.#corpus;
    const wanted = termsFor(corpus, words, LOOSELY).map((term) => ({
      ...term,
      linked: linked?.get(term.word.key),
    }));
    const terms = weigh(corpus, { terms: wanted, required: 0 });
    const hits = rank(corpus, terms, 0, options).map((hit) => ({ ...hit, strengths: terms.map(() => 0) }));
    const bySlot = new Map(hits.map((hit) => [corpus.slotOf(hit.id), hit.strengths]));
    for (const [term, { slots, strengths }] of terms.entries()) {
      slots.forEach((slot, at) => {
        const own = bySlot.get(slot);
        if (own) own[term] = strengths[at] ?? 0;
      });
    }
    return {
      terms: terms.map(({ word, weight, strong, slots }) => ({
        word,
        weight,
        holders: strong,
        near: slots.length,
        named: linked?.has(word.key) ?? false,
      })),
      hits,
    };
  }
}
