// Which parts of a text are about somebody.

import type { Span } from '../../../shared/facts.ts';
import { Finder } from '../trace/redact/finder.ts';

/** A line, a sentence or an item of a list ends a claim. A comma or "and" does so only before another name. */
const BREAK =
  /\s*\n\s*|(?<=[.!?])\s+|(?<=[。！？])|[;；]\s*| [|·—–] |(?:,(?: and| but)?| and| but) (?=\p{Lu})/gu;
const BULLET = /^\s*(?:[-*•#>]+|\d+[.)])?\s+|^/;
const PRONOUN = '(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er|him|[Оо]на?|[Ее](?:го|[её]|му|й))';
/** "Her son is ill", "send her the export" and "Call him first", but not "Nora said that she rows". */
const GOES_ON = new RegExp(
  `^(?:(?:\\P{Lu}*\\s)?${PRONOUN}|\\p{L}+ (?:her|him))(?!\\p{L})|^[他她](?!们)`,
  'u',
);
const ASIDE = /\([^)]*\)/g;
/** A capitalised word may be somebody else, unless it is a place, a day or a thing. */
const ANOTHER = /(?<! (?:in|at|on|from|the|an?|в|из)) \p{Lu}\p{Ll}/u;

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

/** The spans, which are in order, as one text. `gap` stands only where words were left out. */
export const excerpted = (text: string, spans: Span[], gap = ' … '): string =>
  spans
    .map(({ start, end }, at) => {
      const between = text.slice(spans[at - 1]?.end ?? start, start);
      return (/[^\s\p{P}]/u.test(between) ? gap : between) + text.slice(start, end);
    })
    .join('');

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

  /**
   * The claims that have one, and those that go on about them with a pronoun. A label, as in "Nora: likes tea; rows",
   * holds for its whole sentence.
   */
  claimsIn(text: string): Span[] {
    const found = this.in(text);
    if (found.length === 0) return [];
    const labelled = found.map(({ start, end }) => ({
      start,
      end: end + (/^: .*?(?=[.!?]\s|[;,] \p{Lu}|$)/mu.exec(text.slice(end))?.[0].length ?? 0),
    }));
    /** Where the last claim ended, while a pronoun after it can mean nobody else. */
    let spokenOfUntil: number | undefined;
    return claimsOf(text, labelled).filter(({ start, end }) => {
      const name = found.find((one) => start < one.end && one.start < end);
      const follows = spokenOfUntil !== undefined && !text.slice(spokenOfUntil, start).includes('\n');
      const goesOn = follows && GOES_ON.test(text.slice(start, end));
      const rest = text.slice(name?.end ?? start, end).replace(ASIDE, '');
      spokenOfUntil = (goesOn || name?.start === start) && !ANOTHER.test(rest) ? end : undefined;
      return name !== undefined || goesOn;
    });
  }
}
