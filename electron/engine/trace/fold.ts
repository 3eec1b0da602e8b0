import { casefold, WHITESPACE } from '../../../shared/unicode.ts';

/** A mail or Markdown puts `>` before each line of a quotation, wherever that wraps. */
const SPACE = new RegExp(`[${WHITESPACE}>]`);
const LETTER = /^[\p{L}\p{M}]/u;
export const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}ー]/u;
/** Accents, invisible characters and Markdown's emphasis. Without zero bytes, UTF-16 of ASCII reads as ASCII. */
const IGNORED = /[\p{Cf}\0*`]|[\u0300-\u036f]|[\ufe00-\ufe0f]/gu;
const LOOKALIKES: Record<string, string> = {
  '‘': "'",
  '’': "'",
  '“': '"',
  '”': '"',
  '‐': '-',
  '–': '-',
  '—': '-',
  ı: 'i',
};

/** Bits of a character's entry. Above them are the length of its folded bytes, and where in `pool` they lie. */
const KNOWN = 1;
const IS_SPACE = 2;
const IS_LETTER = 4;
const lengthOf = (entry: number): number => (entry >>> 3) & 63;
const startOf = (entry: number): number => entry >>> 9;

// Typed tables, as every character of every file passes through them. Untouched pages cost no RAM.
const entries = new Uint32Array(0x110000);
const pool = Buffer.alloc(5 * 1024 * 1024);
let pooled = 0;

function learn(point: number): number {
  const character = String.fromCodePoint(point);
  const space = SPACE.test(character);
  const plain = casefold(character.normalize('NFKD')).normalize('NFKD').replace(IGNORED, '');
  const text = space ? '' : (LOOKALIKES[plain] ?? plain);
  // Only scripts that put spaces between their words count as letters.
  const letter = LETTER.test(text) && !UNSPACED.test(text);
  const length = pool.write(text, pooled);
  entries[point] = (pooled << 9) | (length << 3) | KNOWN | (space ? IS_SPACE : 0) | (letter ? IS_LETTER : 0);
  pooled += length;
  return entries[point];
}

/** The longest that one character folds to is an Arabic ligature of 33 bytes. */
const ROOM = 40;
let scratch = Buffer.allocUnsafeSlow(64 * 1024);

/**
 * The form in which texts are compared, as UTF-8: no case, no accents, and no spacing except one space
 * between two words. It is valid until the next call. `origins` gets each byte's offset in `text`.
 */
export function fold(text: string, origins?: number[]): Buffer {
  let out = scratch;
  let length = 0;
  /** Whether the last character written was a letter, and whether a space has come since. */
  let before = 0;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    const point = unit >> 10 === 0x36 ? (text.codePointAt(at) as number) : unit;
    const entry = entries[point] || learn(point);
    let from = startOf(entry);
    const to = from + lengthOf(entry);
    if (from === to) before |= entry & IS_SPACE;
    else {
      if (length + ROOM > out.length) out = scratch = Buffer.concat([out], 2 * out.length);
      if (before === (IS_LETTER | IS_SPACE) && entry & IS_LETTER) out[length++] = 0x20;
      while (from < to) out[length++] = pool[from++] as number;
      while (origins && origins.length < length) origins.push(at);
      before = entry & IS_LETTER;
    }
    if (point > 0xffff) at++;
  }
  return out.subarray(0, length);
}

/** An end of `text` that folds to at least `bytes` bytes, if it has that many. Its blank runs are shortened. */
export function endOf(text: string, bytes: number): string {
  const kept: string[] = [];
  for (let end = text.length, folded = 0; end > 0 && folded < bytes; ) {
    const start = end > 1 && (text.codePointAt(end - 2) as number) > 0xffff ? end - 2 : end - 1;
    const point = text.codePointAt(start) as number;
    const entry = entries[point] || learn(point);
    // Half of a pair folds to nothing certain until its other half comes.
    if (point < 0xd800 || point > 0xdfff) folded += lengthOf(entry);
    if (lengthOf(entry) > 0) kept.push(text.slice(start, end));
    else if (entry & IS_SPACE && kept.at(-1) !== ' ') kept.push(' ');
    end = start;
  }
  return kept.reverse().join('');
}
