import type { Span } from '../../shared/facts.ts';
import { type Code, type Hit, hitsOf, matches } from './codes.ts';
import { type Cued, findCues } from './cues.ts';

/** Runs of spaces, and characters outside the common ranges that folding leaves alone. */
const CHANGING =
  /[^\S\ufeff]{2,}|[^\n -~\u0430-\u044f\u0627-\u063a\u0905-\u0928\u0e01-\u0e30\u3041-\u3096\u4e00-\u9fff\uac00-\ud7a3]/gu;
/** Invisible characters, the Arabic stretching stroke, accents, Arabic vowel marks and the nukta. */
const DROPPED = /[\p{Cf}\p{Default_Ignorable_Code_Point}\u0640]|[\u0300-\u036f\u064b-\u0652\u093c\u09bc]/gu;
const SAME_AS = pairs("ıi łl øo đd ёе أا إا آا ’' ‘' \u0901\u0902");
const LATIN_FOR = pairs(
  'аa вb еe кk мm нh оo рp сc тt уy хx іi јj ѕs ԁd ԝw ԛq ӏl αa βb εe ιi κk νv οo ρp τt υu χx ωw',
);
const CYRILLIC_FOR = pairs('aа bв eе kк mм hн oо pр cс tт yу xх');
const MIXED = /[a-z][\u0370-\u052f]|[\u0370-\u052f][a-z]/;
const CACHE_SIZE = 20_000;

function pairs(list: string): Map<string, string> {
  return new Map(list.split(' ').map((pair) => [pair.charAt(0), pair.charAt(1)]));
}

const folded = new Map<string, string>();

function foldPiece(piece: string): string {
  let result = folded.get(piece);
  if (result === undefined) {
    if (/^[^\S\ufeff]+$/.test(piece)) return /[\n\r\u2028\u2029]/.test(piece) ? '\n' : ' ';
    const plain = piece.normalize('NFKC').toLowerCase();
    const bare = (/\p{sc=Latin}/u.test(plain) ? plain.normalize('NFD') : plain).replace(DROPPED, '');
    result = [...bare].map((character) => SAME_AS.get(character) ?? character).join('');
    if (folded.size < CACHE_SIZE) folded.set(piece, result);
  }
  return result;
}

/** Leaves ASCII capitals alone, so that it can also fold the source of a pattern. */
export const foldCharacters = (text: string): string => text.replace(CHANGING, foldPiece);

function unmix(word: string): string {
  if (!MIXED.test(word)) return word;
  const letters = [...word];
  const isRussian = letters.some((letter) => /[а-я]/.test(letter) && !LATIN_FOR.has(letter));
  return letters.map((letter) => (isRussian ? CYRILLIC_FOR : LATIN_FOR).get(letter) ?? letter).join('');
}

/**
 * A text as a model would take it: in lower case, without accents or invisible characters, and with
 * lookalike letters undone. Rules match `text`, and `locate` leads back to what was written.
 */
export class Reading {
  readonly written: string;
  readonly text: string;
  readonly #cues: number;
  #offsets: number[] | undefined;

  constructor(written: string) {
    this.written = written;
    const text = foldCharacters(written).toLowerCase();
    this.text = MIXED.test(text) ? text.replace(/[a-z\u0370-\u052f]+/g, unmix) : text;
    this.#cues = findCues(this.text);
  }

  mayMatch({ bit }: Cued): boolean {
    return (this.#cues & bit) !== 0;
  }

  find(rule: Cued, code: Code): Hit[] {
    return this.mayMatch(rule) ? hitsOf(this.text, rule.pattern, code) : [];
  }

  locate({ start, end }: Span): Span {
    this.#offsets ??= this.#findOffsets();
    const offsets = this.#offsets;
    const last = offsets[end - 1] ?? 0;
    const width = (this.written.codePointAt(last) ?? 0) > 0xffff ? 2 : 1;
    return { start: offsets[start] ?? 0, end: last + width };
  }

  writtenAt(span: Span): string {
    const { start, end } = this.locate(span);
    return this.written.slice(start, end);
  }

  /** True where lookalike, full-width or invisible characters stand in the span. */
  isDisguised(span: Span): boolean {
    const written = this.writtenAt(span).toLowerCase();
    return (
      MIXED.test(written) ||
      /[\p{Default_Ignorable_Code_Point}\uff21-\uff5a\u{1d400}-\u{1d7ff}]/u.test(written)
    );
  }

  before(position: number, length: number): string {
    return this.text.slice(Math.max(0, position - length), position);
  }

  after(position: number, length: number): string {
    return this.text.slice(position, position + length);
  }

  #findOffsets(): number[] {
    const offsets: number[] = [];
    let next = 0;
    for (const { index, 0: piece } of matches(this.written, CHANGING)) {
      while (next < index) offsets.push(next++);
      for (let left = foldPiece(piece).length; left > 0; left--) offsets.push(index);
      next += piece.length;
    }
    while (next < this.written.length) offsets.push(next++);
    return offsets;
  }
}
