import { nameKey } from './name-keys.ts';

const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}';
/** A word; or one character of an unspaced script, or of punctuation, so that "C" is not "C++". */
const TOKEN = new RegExp(`(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+|\\S`, 'gu');
const CASE_ENDING =
  /(?<=[а-я]{2})(?:ами|ями|ого|его|ому|ему|ией|ием|и[яиюей]|[ое][йм]|[ыи][мх]|ую|ая|ый|ью|[аяуюеыиоьй])$/;

/** Russian names decline, so their words are compared without a case ending. */
const tokensOf = (text: string): string[] =>
  (nameKey(text).match(TOKEN) ?? []).map((token) => token.replace(CASE_ENDING, ''));

/** Finds which of many names a text mentions, in time that depends only on the text. */
export class KnownNames {
  readonly #seen = new Set<string>();
  /** From a run of tokens to the names that it spells. A run that only begins a name has none. */
  readonly #runs = new Map<string, string[] | null>();

  constructor(names: Iterable<string> = []) {
    for (const name of names) this.add(name);
  }

  add(name: string): void {
    if (this.#seen.has(name)) return;
    this.#seen.add(name);
    let run = '';
    for (const token of tokensOf(name)) {
      run += ` ${token}`;
      if (!this.#runs.has(run)) this.#runs.set(run, null);
    }
    run ||= ' ';
    this.#runs.set(run, [...(this.#runs.get(run) ?? []), name]);
  }

  /** The known names that differ from this one at most in case, spacing or declension. */
  spellingsOf(name: string): string[] {
    return this.#runs.get(` ${tokensOf(name).join(' ')}`) ?? [];
  }

  mentionedIn(text: string): string[] {
    const tokens = tokensOf(text);
    const found = new Set<string>();
    for (let start = 0; start < tokens.length; start++) {
      let run = '';
      for (let end = start; end < tokens.length; end++) {
        run += ` ${tokens[end]}`;
        const names = this.#runs.get(run);
        if (names === undefined) break;
        for (const name of names ?? []) found.add(name);
      }
    }
    return [...found];
  }
}

export const mentions = (text: string, names: string[]): boolean =>
  new KnownNames(names).mentionedIn(text).length > 0;
