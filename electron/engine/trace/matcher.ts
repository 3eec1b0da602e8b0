import type { Span } from '../../../shared/facts.ts';
import { splitTag } from '../../../shared/notes.ts';
import { strip, trim } from '../../../shared/unicode.ts';
import { Needles, SHORTEST_NEEDLE } from '../../text/needles.ts';
import { ChunkFilter } from './chunk-filter.ts';
import { ESCAPE_LAYERS, unescapeOnce } from './escapes.ts';
import { endOf, fold } from './fold.ts';

/** Up to here, one native search for each text beats one pass of ours for all. */
const FEW = 12;

/** A copy may lack the text's scope tag or its full stop. */
export const coreOf = (text: string): string => strip(trim(splitTag(trim(text)).text), ' .!?;,。！？');

export const soughtForm = (text: string): string => fold(coreOf(text)).toString().trim();

/** Without its mark, UTF-16 cannot be told from other bytes. Only its ASCII is read along with them. */
function inUtf16(texts: string[]): Buffer[] {
  const wide = texts.map(coreOf).filter((text) => text.length >= 4 && /\P{ASCII}/u.test(text));
  if (wide.length > FEW) return [];
  return wide.flatMap((text) => [Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16()]);
}

const isShort = (text: string): boolean => Buffer.byteLength(text) < SHORTEST_NEEDLE;

/** A ligature or ß is one character for two. A text with a broken character of its own could be anywhere. */
const leastWritten = (text: string): number =>
  text.includes('\ufffd') ? 1 : Math.max(1, [...text.replaceAll(' ', '').normalize('NFC')].length >> 1);

/** Takes a long text piece by piece. True once the pieces so far hold a match. */
export type Stream = (piece: string, isLast?: boolean) => boolean;

/** Finds any of many texts, despite case, accents, spacing and escapes. */
export class Matcher {
  /** No match is written in fewer characters than this. */
  readonly shortest: number;
  /** Bytes that are a match just as they stand. */
  readonly exact: Buffer[];
  readonly #texts: string[];
  readonly #sought: string[];
  readonly #few: Buffer[];
  readonly #many: Needles | undefined;
  readonly #longest: number;
  #filter: ChunkFilter | undefined;

  constructor(texts: string[]) {
    const sought = [...new Set(texts.map(soughtForm))].filter(Boolean);
    this.#texts = texts;
    this.#sought = sought;
    this.exact = inUtf16(texts);
    this.shortest = [...texts, ...sought].reduce((least, text) => Math.min(least, leastWritten(text)), 12);
    this.#many = sought.length > FEW ? new Needles(sought) : undefined;
    this.#few = (this.#many ? sought.filter(isShort) : sought).map((text) => Buffer.from(text));
    this.#longest = sought.reduce((most, text) => Math.max(most, Buffer.byteLength(text)), 0);
  }

  get filter(): ChunkFilter {
    this.#filter ??= new ChunkFilter(this.#sought);
    return this.#filter;
  }

  /** Leaves out the texts that binary data could spell by chance. Undefined if there are none such. */
  withoutShort(): Matcher | undefined {
    const longer = this.#texts.filter((text) => !isShort(soughtForm(text)));
    return longer.length < this.#texts.length ? new Matcher(longer) : undefined;
  }

  test(text: string): boolean {
    return text.includes('\\') ? this.stream()(text, true) : this.#says(text);
  }

  /** Every layer of escapes is searched, since a backslash may also be meant as it stands. */
  stream(): Stream {
    const layers = Array.from({ length: ESCAPE_LAYERS + 1 }, () => ({ tail: '', rest: '' }));
    return (piece, isLast = false) => {
      let text = piece;
      let searched: string | undefined;
      for (const layer of layers) {
        const window = layer.tail + text;
        if (window !== searched && this.#says(window)) return true;
        searched = window;
        const next = unescapeOnce(layer.rest + text);
        if (!isLast) Object.assign(layer, { tail: endOf(window, this.#longest), rest: next.rest });
        text = isLast ? next.text + next.rest : next.text;
      }
      return false;
    };
  }

  /** Where `text` says them outright, in order. A match behind escapes has no span. */
  locate(text: string): Span[] {
    const origins: number[] = [];
    const folded = fold(text, origins);
    const spans: Span[] = [];
    for (const needle of this.#within(folded)) {
      for (let at = folded.indexOf(needle); at >= 0; at = folded.indexOf(needle, at + needle.length)) {
        const last = origins[at + needle.length - 1] ?? 0;
        spans.push({ start: origins[at] ?? 0, end: last + ((text.codePointAt(last) ?? 0) > 0xffff ? 2 : 1) });
      }
    }
    return joinOverlaps(spans);
  }

  #says(text: string): boolean {
    return this.#within(fold(text)).length > 0;
  }

  #within(folded: Buffer): Buffer[] {
    const found = this.#few.filter((needle) => folded.includes(needle));
    if (!this.#many) return found;
    const texts = new Set<string>();
    this.#many.findIn(folded, (text) => texts.add(text));
    return [...found, ...[...texts].map((text) => Buffer.from(text))];
  }
}

function joinOverlaps(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else joined.push(span);
  }
  return joined;
}
