import { decode } from '../../platform/decode.ts';
import { fold } from './fold.ts';

/** How many of a text's first characters are looked for: one for each bit of a small integer. */
const WIDTH = 30;
const BACKSLASH = 0x5c;
const CONTROLS: Record<string, number> = { b: 8, t: 9, n: 10, f: 12, r: 13 };
const HEX_DIGITS: Record<string, number> = { x: 2, u: 4, U: 8 };
const QUIET = 1;
const STIRS = 2;
const SEE_THIRD = 3;

const WINDOWS_1252 = Array.from({ length: 256 }, (_, byte) => decode(Buffer.of(byte)).text.charCodeAt(0));

const isFollower = (byte = 0): boolean => byte >> 6 === 2;

/**
 * Rules out most bytes in one quick pass, with no decoding and for all layers of escapes at once. It may
 * answer yes in vain, but never no where `Matcher` would find a text: matcher.fuzz.test.ts holds it to that.
 *
 * Without it, `bench:trace` takes about ten times as long.
 *
 * It is the shift-and search. Bit n of a state says that the last n + 1 characters fit the texts' first ones.
 * Where bytes can be read in two ways, the two states are joined.
 */
export class BytePrefilter {
  /** For each folded character, the positions at which some text has it. */
  readonly #positions = new Map<string, number>();
  /** The bits at which a text is complete. Once set, they stay. */
  readonly #ends: number = 0;
  /** For each character as written, the positions of those that it folds to. */
  readonly #masks = new Map<number, number[]>();
  /** For each two bytes, whether a match could begin with them. */
  readonly #pairs = new Uint8Array(0x10000);
  /** The same for three, where two are only the start of a character. */
  readonly #triples = new Uint8Array(0x80000);
  /** Where the character or escape that was last read ends. */
  #next = 0;

  /** The texts are folded already. */
  constructor(texts: string[]) {
    for (const text of texts) {
      const start = [...text.replaceAll(' ', '')].slice(0, WIDTH);
      for (const [at, one] of start.entries()) {
        this.#positions.set(one, (this.#positions.get(one) ?? 0) | (1 << at));
      }
      this.#ends |= 1 << (start.length - 1);
    }
  }

  /** `bytes` must not begin or end inside a character or an escape. */
  mayHold(bytes: Buffer): boolean {
    for (let at = 0, state = 0; at < bytes.length; at = this.#next) {
      if (state === 0) at = skipQuiet(bytes, at, this.#pairs, this.#triples);
      if (state === 0 && at + 2 < bytes.length) this.#learn(bytes, at);
      state = bytes[at] === BACKSLASH ? this.#escape(state, bytes, at) : this.#character(state, bytes, at);
      if (state & this.#ends) return true;
    }
    return false;
  }

  /** Notes whether a match could begin with these bytes, wherever else they turn up. */
  #learn(bytes: Buffer, at: number): void {
    const [first, second] = [bytes[at] as number, bytes[at + 1] as number];
    const pair = (first << 8) | second;
    if (this.#pairs[pair] === STIRS) return;
    const state = first === BACKSLASH ? -1 : this.#character(0, bytes, at);
    if (first >= 0xe0 && isFollower(second)) {
      const third = bytes[at + 2] as number;
      this.#pairs[pair] = SEE_THIRD;
      if (state === 0 && (first < 0xf0 || !isFollower(third))) this.#triples[tripleOf(pair, third)] = QUIET;
      return;
    }
    const endsHere =
      state > 0 &&
      second < 0x80 &&
      second !== BACKSLASH &&
      this.#step(state, second) === this.#step(0, second);
    this.#pairs[pair] = state === 0 || endsHere ? QUIET : STIRS;
  }

  #step(before: number, point: number): number {
    let masks = this.#masks.get(point);
    if (!masks) {
      const folded = fold(String.fromCodePoint(point)).toString().replaceAll(' ', '');
      masks = [...folded].map((one) => this.#positions.get(one) ?? 0);
      this.#masks.set(point, masks);
    }
    let state = before;
    for (const mask of masks) state = (((state << 1) | 1) & mask) | (state & this.#ends);
    return state;
  }

  /** UTF-8, or else Windows-1252. */
  #character(state: number, bytes: Buffer, at: number): number {
    const first = bytes[at] as number;
    const length = first < 0xc2 || first > 0xf4 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    let point = first & (0x7f >> length);
    let end = at + 1;
    for (; end < at + length && isFollower(bytes[end]); end++)
      point = (point << 6) | ((bytes[end] ?? 0) & 63);
    const whole = length > 1 && end === at + length && point <= 0x10ffff;
    this.#next = whole ? end : at + 1;
    return this.#step(state, whole ? point : (WINDOWS_1252[first] as number));
  }

  /** Both as it stands and as what it means, however many layers have doubled its backslash. */
  #escape(before: number, bytes: Buffer, start: number): number {
    const at = afterBackslashes(bytes, start);
    const state = this.#literally(before, bytes, start, at);
    const control = CONTROLS[String.fromCharCode(bytes[at] ?? 0)];
    let point = control ?? hexAt(bytes, at);
    this.#next = at;
    if (point === undefined) return state;
    // It may spell part of an escape in the next layer, which only the full search can follow.
    if (point < 0x80 && /[\\\w]/.test(String.fromCharCode(point))) return this.#ends;
    this.#next = endOfEscape(bytes, at);
    if (point >> 10 === 0x36) {
      const second = afterBackslashes(bytes, this.#next);
      const low = second > this.#next ? (hexAt(bytes, second) ?? 0) : 0;
      if (low >> 10 !== 0x37) return this.#ends;
      point = String.fromCharCode(point, low).codePointAt(0) as number;
      this.#next = endOfEscape(bytes, second);
    }
    return this.#step(state, point) | this.#literally(state, bytes, at, this.#next);
  }

  /** ASCII, in which each backslash may be there or not. */
  #literally(before: number, bytes: Buffer, from: number, to: number): number {
    let state = before;
    for (let at = from; at < to; at++) {
      state = this.#step(state, bytes[at] as number) | (bytes[at] === BACKSLASH ? state : 0);
    }
    return state;
  }
}

const tripleOf = (pair: number, third: number): number => ((pair & 0x1f00) << 6) | ((pair & 63) << 8) | third;

/** Nearly every byte of a trace passes through this loop and no other. */
function skipQuiet(bytes: Uint8Array, from: number, pairs: Uint8Array, triples: Uint8Array): number {
  const end = bytes.length - 2;
  let at = from;
  for (let pair = bytes[at] as number; at < end; at++) {
    pair = ((pair & 255) << 8) | (bytes[at + 1] as number);
    const known = pairs[pair];
    if (known === QUIET) continue;
    if (known !== SEE_THIRD || triples[tripleOf(pair, bytes[at + 2] as number)] !== QUIET) break;
  }
  return at;
}

function afterBackslashes(bytes: Buffer, from: number): number {
  let at = from;
  while (bytes[at] === BACKSLASH) at++;
  return at;
}

const endOfEscape = (bytes: Buffer, at: number): number =>
  at + 1 + (HEX_DIGITS[String.fromCharCode(bytes[at] ?? 0)] ?? 0);

/** The character that `xNN`, `uNNNN` or `UNNNNNNNN` stands for. */
function hexAt(bytes: Buffer, at: number): number | undefined {
  const end = endOfEscape(bytes, at);
  let point = 0;
  for (let digit = at + 1; digit < end; digit++) {
    point = point * 16 + Number.parseInt(String.fromCharCode(bytes[digit] ?? 0), 16);
  }
  return end > at + 1 && point <= 0x10ffff ? point : undefined;
}
