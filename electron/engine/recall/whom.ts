// Whom a question asks about, and whom a fact is about. Agents begin a fact with its subject.

import type { SearchIndex } from '../../index/words/search-index.ts';
import { STRONG } from '../../index/words/term.ts';
import { lookUp } from '../../text/dictionary.ts';
import { memo } from '../../text/memo.ts';
import { rarity } from '../../text/rarity.ts';
import { meansSpeaker } from '../../text/speaker.ts';
import { dictionaryForms, lemmasOf } from '../../text/stems.ts';
import { tellsTime } from '../../text/time-words.ts';
import type { Word } from '../../text/words.ts';
import { RARITY } from './clues.ts';
import type { Passage } from './passages.ts';

/** How many of the facts that hold a word are read to see how it is used. */
const SAMPLE = 40;
/** Characters enough for a fact's first words. */
const OPENING = 64;
/** Content words in a fact that does no more than say who someone is to someone else. */
const INTRODUCTION = 5;

export interface Asked {
  /** The words of the question that name whom it is about. */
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

const isPastOrAuxiliary = ({ key }: Word): boolean =>
  /^(is|was|has|had|does|did|\p{L}{2,}ed)$/u.test(key) ||
  (!key.endsWith('ing') && lemmasOf(key, 'en').some((lemma) => lemma !== key));

const isVerb = (word: Word | undefined): boolean =>
  word !== undefined &&
  /^\p{Ll}/u.test(word.text) &&
  (isPastOrAuxiliary(word) || (word.role === 'content' && word.key.endsWith('s')));

/** In English, a name before the first verb that does not open the text: "Last spring Hanna ran", "My son Leo plays". */
function nameBeforeVerb(words: Word[], text: string): Word | undefined {
  const at = words.findIndex(
    (word, place) => place > 0 && /^\p{Lu}\p{Ll}+$/u.test(word.text) && !tellsTime(word),
  );
  const [first, before, name] = [words[0], words[at - 1], words[at]];
  if (!first || !before || !name || !isEnglish(name) || !isVerb(words[at + 1])) return undefined;
  // "Uses Docker images" has no subject, and "The flat in Porto has…" is about the flat.
  if (isInflected(first) || words.slice(1, at).some(isVerb)) return undefined;
  return text[before.end] === ',' || (before.role === 'content' && at > 1) ? name : undefined;
}

/** In a group, a gateway puts "[Sam]" before what Sam wrote. */
const SENDER = /^\[?[^[\]]*\]/;

/** English shows whom a question is about, also if no fact begins with the name: "did Emil", "Emil's". */
function standsAsSubject(word: Word, { text }: Passage): boolean {
  if (!isEnglish(word) || !/^\p{Lu}\p{Ll}+$/u.test(word.text) || tellsTime(word)) return false;
  return new RegExp(`\\b(?:[Dd]id|[Dd]oes|[Hh]as|[Ii]s|[Ww]as) ${word.text}\\b| ${word.text}['’]s`).test(
    text,
  );
}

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
    const sender = SENDER.exec(passage.text)?.[0] ?? '';
    const words = passage.words.filter(({ text }) => !sender.includes(text));
    const known = words.filter((word) => this.#isSubject(word, linked.get(word.key)));
    const unknown = words.filter((word) => !known.includes(word) && standsAsSubject(word, passage));
    const names = [...known, ...unknown];
    if (names.length === 0) return undefined;
    // A name that opens no fact may be short for one that does.
    const isAsked = (subject: Word): boolean =>
      words.some((word) => this.#isSame(word, subject)) ||
      unknown.some(({ key }) => subject.key.startsWith(key));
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

  /** The word that may be its subject: past a tag, or the "About" of "About Wen: …". */
  #openingOf(id: number): Word | undefined {
    const from = /^\s*\[[^\]]*\]/.exec(this.#textOf(id))?.[0].length ?? 0;
    const text = this.#textOf(id).slice(from, from + OPENING);
    const words = this.#index.read(text);
    const [first, second] = words;
    const later = nameBeforeVerb(words, text);
    if (later) return later;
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
    const texts = this.#holders([word]).map(this.#textOf);
    // Without capitals, only rarity tells.
    if (!/^\p{Lu}/u.test(word.text))
      return (
        rarity(word) >= RARITY.rare && !texts.every((text) => new RegExp(`${word.text}\\s?[:：]`).test(text))
      );
    const count = (pattern: string): number => {
      const whole = new RegExp(`(?<!\\p{L})${pattern}(?!\\p{L})`, 'u');
      return texts.filter((text) => whole.test(text)).length;
    };
    if (count(word.text.toLowerCase()) * 2 >= count(word.text)) return false;
    const isInside = count(`\\p{L}+,? ${word.text}`) > 0;
    // "Timezone: …" is a label.
    if (!isInside && count(`${word.text}(?=[\\s*_]*[:：=])`) === count(word.text)) return false;
    if (!isOrdinary(word)) return true;
    if (isEnglish(word) && !isInflected(word) && count(word.text + BEFORE_VERB) > 0) return true;
    // German gives every noun a capital.
    return !word.languages.includes('de') && isInside;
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
