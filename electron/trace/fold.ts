import { casefold, WHITESPACE } from '../text/unicode.ts';

const SPACE = new RegExp(`[${WHITESPACE}]`);
const LETTER = /^[\p{L}\p{M}]/u;
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}ー]/u;
/** Accents and invisible characters. Without zero bytes, UTF-16 of plain letters reads as they do. */
const IGNORED = /[\p{Cf}\0]|[\u0300-\u036f]|[\ufe00-\ufe0f]/gu;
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

interface Folded {
  /** Empty for a space and for what is ignored. */
  bytes: Uint8Array;
  space: boolean;
  /** Of a script that puts spaces between its words. */
  letter: boolean;
}

const cache: (Folded | undefined)[] = new Array(0x10000);

function foldCharacter(point: number): Folded {
  const character = String.fromCodePoint(point);
  const space = SPACE.test(character);
  const plain = casefold(character.normalize('NFKD')).normalize('NFKD').replace(IGNORED, '');
  const text = space ? '' : (LOOKALIKES[plain] ?? plain);
  cache[point] = { bytes: Buffer.from(text), space, letter: LETTER.test(text) && !UNSPACED.test(text) };
  return cache[point];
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
  let afterLetter = false;
  let afterSpace = false;
  for (let at = 0; at < text.length; at++) {
    const point = text.codePointAt(at) as number;
    const { bytes, space, letter } = cache[point] ?? foldCharacter(point);
    if (space) afterSpace = true;
    if (bytes.length > 0) {
      if (length + ROOM > out.length) out = scratch = Buffer.concat([out], 2 * out.length);
      if (afterSpace && afterLetter && letter) out[length++] = 0x20;
      for (let index = 0; index < bytes.length; index++) out[length++] = bytes[index] as number;
      while (origins && origins.length < length) origins.push(at);
      afterLetter = letter;
      afterSpace = false;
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
    const { bytes: own, space } = cache[point] ?? foldCharacter(point);
    // Half of a pair folds to nothing certain until its other half comes.
    if (point < 0xd800 || point > 0xdfff) folded += own.length;
    if (own.length > 0) kept.push(text.slice(start, end));
    else if (space && kept.at(-1) !== ' ') kept.push(' ');
    end = start;
  }
  return kept.reverse().join('');
}
