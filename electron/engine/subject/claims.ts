// Which parts of a text are about somebody.

import type { Span } from '../../../shared/facts.ts';
import { Finder } from '../trace/redact/finder.ts';

/** A line, a sentence or an item of a list ends a claim. A comma or "and" does so only before another name. */
const BREAK =
  /\s*\n\s*|(?<=[.!?])\s+|(?<=[。！？])|[;；]\s*| [|·—–] |(?:,(?: and| but)?| and| but) (?=\p{Lu})/gu;
const BULLET = /^\s*(?:[-*•#>]+|\d+[.)])?\s+|^/;

/** No claim ends inside one of `unbroken`. */
export function claimsOf(text: string, unbroken: Span[] = []): Span[] {
  const breaks = [...text.matchAll(BREAK)]
    .map(({ index, 0: { length } }) => ({ start: index, end: index + length }))
    .filter(({ start, end }) => !unbroken.some((span) => span.start < end && start < span.end));
  let from = 0;
  return [...breaks, { start: text.length, end: text.length }].flatMap(({ start: end, end: next }) => {
    const start = from + (BULLET.exec(text.slice(from, end))?.[0].length ?? 0);
    from = next;
    return /[\p{L}\p{N}]/u.test(text.slice(start, end)) ? [{ start, end }] : [];
  });
}

export const textsAt = (text: string, spans: Span[]): string[] =>
  spans.map(({ start, end }) => text.slice(start, end));

/** Also as the name of a skill, a file or an address has it. */
export const spellingsOf = (name: string): string[] => [
  ...new Set([name, ...['-', '_', '.'].map((joint) => name.replace(/\s+/g, joint))]),
];

/** Some names, as they stand as whole words. */
export class Names {
  readonly #finder: Finder | undefined;

  constructor(names: string[]) {
    this.#finder = names.length > 0 ? new Finder(names.flatMap(spellingsOf)) : undefined;
  }

  in(text: string): Span[] {
    if (!this.#finder?.matcher.test(text)) return [];
    return this.#finder.find(text).flatMap(({ start, end, exact }) => (exact ? [{ start, end }] : []));
  }

  areIn(text: string): boolean {
    return this.in(text).length > 0;
  }

  /** The claims that have one. A label, as in "Nora: likes tea; rows", holds for its whole sentence. */
  claimsIn(text: string): Span[] {
    const found = this.in(text);
    if (found.length === 0) return [];
    const labelled = found.map(({ start, end }) => ({
      start,
      end: end + (/^: .*?(?=[.!?]\s|[;,] \p{Lu}|$)/mu.exec(text.slice(end))?.[0].length ?? 0),
    }));
    return claimsOf(text, labelled).filter(({ start, end }) =>
      found.some((name) => start < name.end && name.start < end),
    );
  }
}
