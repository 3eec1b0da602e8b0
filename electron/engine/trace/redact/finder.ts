// Where exactly a text says what is traced, also behind escapes and marks.

import type { Span } from '../../../../shared/facts.ts';
import { ESCAPE, ESCAPE_LAYERS, unescapeOnce } from '../escapes.ts';
import { UNSPACED } from '../fold.ts';
import { MARKS, unmark } from '../markup.ts';
import { Matcher } from '../matcher.ts';
import { withSpellings } from '../spellings.ts';

export interface Occurrence extends Span {
  /** False inside a longer word or number, where it is likely to mean something else. */
  exact: boolean;
}

/** A decoded text, and the way back from an offset in it to one in the original. */
interface Layer {
  text: string;
  origin(offset: number, edge: 'start' | 'end'): number;
}

function decoded(layer: Layer, pattern: RegExp, meaning: (found: string) => string): Layer {
  const changes: { from: Span; to: Span }[] = [];
  let shift = 0;
  const text = layer.text.replace(pattern, (found: string, ...rest: unknown[]) => {
    const start = rest.at(-2) as number;
    const meant = meaning(found);
    changes.push({
      from: { start, end: start + found.length },
      to: { start: start + shift, end: start + shift + meant.length },
    });
    shift += meant.length - found.length;
    return meant;
  });
  function origin(offset: number, edge: 'start' | 'end'): number {
    const character = edge === 'start' ? offset : offset - 1;
    let [low, high] = [0, changes.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((changes[middle]?.to.start ?? 0) <= character) low = middle + 1;
      else high = middle;
    }
    const change = changes[low - 1];
    if (!change) return layer.origin(offset, edge);
    const { from, to } = change;
    return layer.origin(character < to.end ? from[edge] : from.end + offset - to.end, edge);
  }
  return { text, origin };
}

const JOINED = /^(\p{L}\p{M}*\p{L}|\p{N}\p{N})$/u;

/** Whether a word or a number runs on across `at`. An address's %2F and camelCase part words too. */
function runsOn(text: string, at: number): boolean {
  const before = text.slice(Math.max(0, at - 4), at);
  const pair = (/\P{M}\p{M}*$/u.exec(before)?.[0] ?? '') + text.slice(at, at + 1);
  return (
    JOINED.test(pair) && !UNSPACED.test(pair) && !/%[\da-f]{2}$/i.test(before) && !/\p{Ll}\p{Lu}/u.test(pair)
  );
}

/** The shortest that a log or a diary cuts a text to is 45 characters, with its ellipsis. */
const START_LENGTH = 40;
/** What is left of a cut text after its start. */
const UP_TO_THE_CUT = /^[^\n"]{0,80}?(?=\.\.\.|…)/;

/** Finds the starts of those texts that a log would cut short. Undefined if there are none such. */
export function startMatcher(texts: string[]): Matcher | undefined {
  const starts = texts
    .map((text) => [...text.trim()].slice(0, START_LENGTH).join(''))
    .filter((start, at) => start !== texts[at]?.trim());
  return starts.length > 0 ? new Matcher(starts) : undefined;
}

/** For how long `text` goes on from `start` as `whole` begins. The dreaming plugin's diary marks no cut. */
function sharedLength(text: string, start: number, whole: string): number {
  let length = 0;
  while (length < whole.length && text[start + length]?.toLowerCase() === whole[length]?.toLowerCase())
    length++;
  return whole.slice(0, length).trimEnd().length;
}

export class Finder {
  readonly matcher: Matcher;
  readonly #outright: Matcher;
  readonly #starts: Matcher | undefined;
  /** The texts as a diary has them, on one line. */
  readonly #lines: string[];

  /** With `cutShort`, the start of a text counts too. */
  constructor(texts: string[], cutShort = false) {
    this.matcher = new Matcher(withSpellings(texts));
    this.#outright = new Matcher(texts);
    this.#starts = cutShort ? startMatcher(texts) : undefined;
    this.#lines = cutShort ? texts.map((text) => text.trim().replace(/\s+/g, ' ')) : [];
  }

  /** In order, and none overlapping. */
  find(text: string): Occurrence[] {
    // By where each begins. A deeper layer knows better what stands beside a match.
    const found = new Map<number, Occurrence>();
    const search = (layer: Layer): void => {
      for (const { start, end, exact } of this.#inLayer(layer.text)) {
        const from = layer.origin(start, 'start');
        const to = Math.max(layer.origin(end, 'end'), found.get(from)?.end ?? 0);
        found.set(from, { start: from, end: to, exact });
      }
    };
    let layer: Layer = { text, origin: (offset) => offset };
    for (let depth = 0; depth <= ESCAPE_LAYERS; depth++) {
      search(layer);
      const unmarked = decoded(layer, MARKS, unmark);
      if (unmarked.text !== layer.text) search(unmarked);
      if (!layer.text.includes('\\')) break;
      layer = decoded(layer, ESCAPE, (escaped) => unescapeOnce(escaped).text);
    }
    const joined: Occurrence[] = [];
    for (const next of [...found.values()].sort((a, b) => a.start - b.start)) {
      const last = joined.at(-1);
      if (!last || next.start >= last.end) joined.push(next);
      else Object.assign(last, { end: Math.max(last.end, next.end), exact: last.exact || next.exact });
    }
    return joined;
  }

  #inLayer(text: string): Occurrence[] {
    const spansOf = (matcher?: Matcher): Span[] => (matcher?.test(text) ? matcher.locate(text) : []);
    const whole = spansOf(this.matcher).map(({ start, end: bare }) => {
      const end = bare + (/^\p{M}*/u.exec(text.slice(bare, bare + 8))?.[0].length ?? 0);
      const isEncoded = !this.#outright.test(text.slice(start, end));
      return { start, end, exact: isEncoded || !(runsOn(text, start) || runsOn(text, end)) };
    });
    const cut = spansOf(this.#starts)
      .filter(({ start }) => !whole.some((span) => span.start === start && span.end - start >= START_LENGTH))
      .map(({ start, end }) => {
        const rest = UP_TO_THE_CUT.exec(text.slice(end, end + 100))?.[0] ?? '';
        const shared = this.#lines.reduce((most, line) => Math.max(most, sharedLength(text, start, line)), 0);
        return { start, end: Math.max(end + rest.length, start + shared), exact: true };
      });
    return [...whole, ...cut];
  }
}
