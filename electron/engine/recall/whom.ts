// Whom a question asks about, and whom a fact is about. Agents begin a fact with its subject.

import type { SearchIndex } from '../../index/words/search-index.ts';
import { STRONG } from '../../index/words/term.ts';
import { lookUp } from '../../text/dictionary.ts';
import { memo } from '../../text/memo.ts';
import { rarity } from '../../text/rarity.ts';
import { meansSpeaker } from '../../text/speaker.ts';
import { dictionaryForms } from '../../text/stems.ts';
import { tellsTime } from '../../text/time-words.ts';
import type { Word } from '../../text/words.ts';
import { RARITY } from './clues.ts';
import type { Passage } from './passages.ts';

/** How many of the facts that hold a word are read to see how it is used. */
const SAMPLE = 40;
/** Characters enough for a fact's first words. */
const OPENING = 48;
/** Content words in a fact that does no more than say who someone is to someone else. */
const INTRODUCTION = 5;

export interface Asked {
  /** The words of the question that name someone whom the store has facts about. */
  names: Word[];
  isNamedIn(id: number): boolean;
  /** The fact's subject, if that is someone else and it does not mention them. */
  otherIn(id: number): Word | undefined;
}

/** "John" is as common as many a noun, but stands alone before a verb. */
const BEFORE_VERB = `(?:['’]s| (?:is|was|has|had|does|did|can|will|\\p{Ll}+(?:s|ed)))`;

const isEnglish = ({ languages: [language = 'en'] }: Word): boolean => language === 'en';

/** "Prefers", "Moved" and "Backups" have their capitals only from their place. */
const isInflected = (word: Word): boolean =>
  isEnglish(word) &&
  /(s|ed|ing)$/.test(word.key) &&
  dictionaryForms(word.key, 'en').some(
    (form) => form !== word.key && lookUp('en', 'related', form).length > 0,
  );

const isOrdinary = (word: Word): boolean =>
  rarity({ ...word, start: 1 }) < RARITY.name ||
  lookUp(word.languages[0] ?? 'en', 'related', word.key).length > 0 ||
  isInflected(word);

/** Made for one message: it keeps the texts that it has read. */
export class Subjects {
  readonly #index: SearchIndex;
  readonly #textOf: (id: number) => string;
  readonly #openings = memo((id) => this.#openingOf(Number(id)) ?? null);
  readonly #isName = new Map<string, boolean>();

  constructor(index: SearchIndex, textOf: (id: number) => string) {
    this.#index = index;
    this.#textOf = textOf;
  }

  /** Undefined unless it is a question that names someone. `linked` gives the facts of a name's entity. */
  askedIn(passage: Passage, linked: Map<string, number[]> = new Map()): Asked | undefined {
    if (!passage.asks) return undefined;
    const names = passage.words.filter((word) => this.#isSubject(word, linked.get(word.key)));
    if (names.length === 0) return undefined;
    const isAsked = (subject: Word): boolean => passage.words.some((word) => this.#isSame(word, subject));
    const kin = names.flatMap((name) => this.#relativesOf(name, passage));
    const isNamedIn = (id: number): boolean =>
      names.some((name) => linked.get(name.key)?.includes(id) || this.#marks(name, this.#textOf(id)));
    return {
      names,
      isNamedIn,
      otherIn: (id) => {
        const subject = this.#subjectOf(id);
        if (!subject || isAsked(subject) || isNamedIn(id)) return undefined;
        return kin.some((word) => this.#isSame(word, subject)) ? undefined : subject;
      },
    };
  }

  isAboutSomeone(id: number): boolean {
    return this.#subjectOf(id) !== undefined;
  }

  #marks(word: Word, text: string): boolean {
    return this.#index.highlighterOf([word], { loose: false })(text).length > 0;
  }

  #isSame(word: Word, other: Word): boolean {
    return word.key === other.key || (word.key[0] === other.key[0] && this.#marks(word, other.text));
  }

  #holders(words: Word[]): number[] {
    const { hits } = this.#index.evidence(words, { limit: SAMPLE });
    return hits.filter(({ strengths }) => strengths.every((held) => held >= STRONG)).map(({ id }) => id);
  }

  /** Past a tag, or the "About" of "About Wen: …". */
  #openingOf(id: number): Word | undefined {
    const from = /^\s*\[[^\]]*\]/.exec(this.#textOf(id))?.[0].length ?? 0;
    const text = this.#textOf(id).slice(from, from + OPENING);
    const [first, second] = this.#index.read(text);
    if (first?.role === 'content') return first;
    return second && /^\s?[:：]/.test(text.slice(second.end)) ? { ...second, start: 0 } : undefined;
  }

  #subjectOf(id: number): Word | undefined {
    const word = this.#openings(String(id));
    if (!word || !/^[\p{Lu}\p{Lo}][\p{Ll}\p{Lo}\p{M}-]+$/u.test(word.text)) return undefined;
    if (!this.#isName.has(word.key)) this.#isName.set(word.key, this.#readsAsName(word));
    return this.#isName.get(word.key) ? word : undefined;
  }

  #readsAsName(word: Word): boolean {
    if (meansSpeaker(word) || tellsTime(word)) return false;
    // Without capitals, only rarity tells.
    if (!/^\p{Lu}/u.test(word.text)) return rarity(word) >= RARITY.rare;
    const texts = this.#holders([word]).map(this.#textOf);
    const count = (pattern: string): number => {
      const whole = new RegExp(`(?<!\\p{L})${pattern}(?!\\p{L})`, 'u');
      return texts.filter((text) => whole.test(text)).length;
    };
    if (count(word.text.toLowerCase()) * 2 >= count(word.text)) return false;
    if (!isOrdinary(word)) return true;
    if (isEnglish(word) && !isInflected(word) && count(word.text + BEFORE_VERB) > 0) return true;
    // German gives every noun a capital.
    return !word.languages.includes('de') && count(`\\p{L}+,? ${word.text}`) > 0;
  }

  #isSubject(word: Word, linked: number[] = []): boolean {
    // Some typists use no capitals. Where words decline, a rare form is too easily taken for a name.
    const mayBeName = !isOrdinary(word) && (isEnglish(word) || linked.length > 0);
    if (/^\p{Ll}/u.test(word.text) && !mayBeName) return false;
    const isOwn = (id: number): boolean => {
      const opening = this.#openings(String(id));
      return opening !== null && this.#isSame(word, opening) && this.isAboutSomeone(id);
    };
    // An alias opens no fact, but its entity's name does.
    return this.#holders([word]).some(isOwn) || linked.slice(0, SAMPLE).some((id) => this.isAboutSomeone(id));
  }

  /** "Emil's wife" is whoever is named in a fact with both words. */
  #relativesOf(name: Word, { words }: Passage): Word[] {
    const at = words.indexOf(name);
    const beside = [words[at - 1], words[at + 1]].flatMap((word) =>
      word && Math.max(word.start - name.end, name.start - word.end) <= ' of '.length ? word : [],
    );
    return beside
      .flatMap((word) => this.#holders([name, word]))
      .flatMap((id) => {
        const held = this.#index.read(this.#textOf(id)).filter(({ role }) => role === 'content');
        return held.length <= INTRODUCTION ? held : [];
      });
  }
}
