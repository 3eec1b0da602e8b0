// Cuts forgotten wordings out of text, except where a person has said them again.

import { sep } from 'node:path';
import type { Profile } from '../../../shared/hermes.ts';
import { canonicalPath } from '../../hermes/files.ts';
import { storeReaders } from '../../hermes/store-paths.ts';
import type { State } from '../../platform/state.ts';
import { FORGOTTEN_WORDINGS, type ForgottenWordings } from '../../sources/forgotten-wordings.ts';
import { FingerprintFinder, fingerprintOf, type KeyedHash, type Sighting } from '../../text/fingerprints.ts';
import type { Piece } from './formats.ts';

export const FORGOTTEN = '[forgotten]';

/** Each request repeats the last one's texts, so what was found in them is remembered. */
const MOST_CACHED_CHARACTERS = 8_000_000;
const MOST_SAID_AGAIN = 2_000;
const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?/g;

export type Cut = (text: string) => string;

/** Changes the string values of JSON, and no other byte of it. */
export const inJsonStrings = (json: string, change: Cut): string =>
  json.replace(JSON_STRING, (literal, isKey) => {
    if (isKey) return literal;
    let value: string;
    try {
      value = JSON.parse(literal);
    } catch {
      return literal;
    }
    const changed = change(value);
    return changed === value ? literal : JSON.stringify(changed);
  });

/** Also behind escapes, as in a search result that quotes a tool call. */
export const throughEscapes =
  (cut: Cut): Cut =>
  (text) =>
    cut(text.includes('\\') ? inJsonStrings(text, throughEscapes(cut)) : text);

/** What one profile has forgotten, as it stood when this was made. */
export class Forgotten {
  readonly #state: State;
  readonly #hash: KeyedHash;
  readonly #finder: FingerprintFinder;
  readonly #saidAgain: ForgottenWordings['saidAgain'];
  readonly #found = new Map<string, Sighting[]>();
  #cached = 0;

  constructor(state: State, profile: Profile) {
    const { places, saidAgain } = state.read(FORGOTTEN_WORDINGS);
    const homes = [profile.home, canonicalPath(profile.home)];
    const folders = homes.flatMap((home) => [home, `${home}${sep}memories`, `${home}${sep}skills`]);
    const readersOf = storeReaders([profile]);
    const own = Object.entries(places).filter(
      ([place]) => folders.includes(place) || readersOf(place).length > 0,
    );
    this.#state = state;
    this.#hash = (text) => state.hash(text);
    this.#finder = new FingerprintFinder(
      own.flatMap(([, fingerprints]) => fingerprints),
      this.#hash,
    );
    this.#saidAgain = saidAgain;
  }

  /** A person has just sent `text`. What it says again passes in this chat from here on. */
  hear(chat: string, text: string): void {
    const wordings = new Set(this.#find(text).map(({ hash }) => hash));
    const message = wordings.size > 0 && fingerprintOf(text, this.#hash);
    if (!message) return;
    this.#state.update(FORGOTTEN_WORDINGS, (data) => {
      const added = [...wordings].map((wording) => ({ chat: this.#hash(chat), wording, message }));
      data.saidAgain = [...data.saidAgain, ...added].slice(-MOST_SAID_AGAIN);
    });
  }

  /** Gives the cut for the piece at each position. */
  cutsFor(chat: string, pieces: Piece[]): (position: number) => Cut {
    const passesFrom = this.#passesFrom(chat, pieces);
    return (position) => (text) => {
      let [kept, from] = ['', 0];
      for (const { start, end, hash } of this.#find(text)) {
        if (position >= (passesFrom.get(hash) ?? pieces.length)) continue;
        if (start >= from) kept += text.slice(from, start) + FORGOTTEN;
        from = Math.max(from, end);
      }
      return kept + text.slice(from);
    };
  }

  /** An older message may read the same as a new one, so they are paired from the end. */
  #passesFrom(chat: string, pieces: Piece[]): Map<string, number> {
    const passesFrom = new Map<string, number>();
    const key = this.#hash(chat);
    for (const { wording, message } of this.#saidAgain.filter((said) => said.chat === key).reverse()) {
      const finder = new FingerprintFinder([message], this.#hash);
      for (let at = (passesFrom.get(wording) ?? pieces.length) - 1; at >= 0; at--) {
        const { role, text } = pieces[at] as Piece;
        if (role !== 'user' || !this.#find(text).some(({ hash }) => hash === wording)) continue;
        if (finder.find(text).length === 0) continue;
        passesFrom.set(wording, at);
        break;
      }
    }
    return passesFrom;
  }

  #find(text: string): Sighting[] {
    let found = this.#found.get(text);
    if (found) return found;
    if (this.#cached > MOST_CACHED_CHARACTERS) {
      this.#found.clear();
      this.#cached = 0;
    }
    found = this.#finder.find(text);
    this.#found.set(text, found);
    this.#cached += text.length;
    return found;
  }
}
