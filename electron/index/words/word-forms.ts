import { hasPrefixes } from '../../text/affixes.ts';
import { allParts, formsCompounds } from '../../text/compounds.ts';
import { lookUp } from '../../text/dictionary.ts';
import { type Language, type Languages, only } from '../../text/languages.ts';
import { rootsOf } from '../../text/roots.ts';
import { dictionaryForms, irregularForms, lemmasOf, stemsOf } from '../../text/stems.ts';
import type { Vocabulary } from './vocabulary.ts';

const LONGEST_ENDING = 12;
/** Two Korean syllables. */
const SHORTEST_KOREAN_PART = 5;

/** Finds the words of an index that one language relates to a given word. */
export class WordForms {
  readonly language: Language;
  readonly #vocabulary: Vocabulary;
  readonly #bit: Languages;
  readonly #certain: boolean;

  /**
   * A language's rules skip words that were seen only in others, or else Italian would make "care" a form
   * of "car". They apply to every word if the query is `certain` to be in the language.
   */
  constructor(vocabulary: Vocabulary, language: Language, { certain }: { certain: boolean }) {
    this.language = language;
    this.#vocabulary = vocabulary;
    this.#bit = only(language);
    this.#certain = certain;
  }

  #keep(ids: number[], test: (word: string) => boolean): number[] {
    return ids.filter((id) => {
      const seenIn = this.#vocabulary.languagesOf(id);
      return (this.#certain || !seenIn || seenIn & this.#bit) && test(this.#vocabulary.keyOf(id));
    });
  }

  /** Stemming may rewrite a stem's last letters, and its first in a language with prefixes. */
  #near(stem: string): number[] {
    if (hasPrefixes(this.language) && (stem.length > 2 || this.language === 'ar'))
      return this.#vocabulary.containing(stem.slice(stem.length > 3 ? 1 : 0));
    const opening = stem.slice(
      0,
      Math.max(Math.min(2, stem.length), stem.length - (stem.length > 4 ? 2 : 1)),
    );
    const participles = formsCompounds(this.language) ? this.#vocabulary.startingWith(`ge${opening}`) : [];
    return [...this.#vocabulary.startingWith(opening), ...participles];
  }

  /** Its inflections, irregular ones too. */
  forms(word: string): number[] {
    const { language } = this;
    const lemmas = [word, ...lemmasOf(word, language)];
    const stems = [...new Set(lemmas.flatMap((lemma) => stemsOf(lemma, language)))];
    const regular = stems.flatMap((stem) =>
      this.#keep(
        this.#near(stem),
        (other) => other.length <= stem.length + LONGEST_ENDING && stemsOf(other, language).includes(stem),
      ),
    );
    const irregular = dictionaryForms(word, language)
      .flatMap((lemma) => irregularForms(lemma, language))
      .flatMap((form) => this.#vocabulary.idOf(form) ?? []);
    return [...new Set([...regular, ...this.#keep(irregular, () => true)])];
  }

  /** Words of the same root. */
  kin(word: string): number[] {
    const { language } = this;
    const roots = rootsOf(word, language);
    const sameRoot = roots.flatMap((root) =>
      this.#keep(this.#nearRoot(root), (other) => rootsOf(other, language).includes(root)),
    );
    return [...sameRoot, ...this.#listed('kin', word)];
  }

  #nearRoot(root: string): number[] {
    if (this.language === 'ar')
      return this.#vocabulary.withLetters(root, (word) => word.length <= root.length + 6);
    // The last letter of a Russian root takes turns with others.
    if (this.language === 'ru')
      return this.#vocabulary.containing(root.length > 3 ? root.slice(0, -1) : root);
    return formsCompounds(this.language)
      ? this.#vocabulary.containing(root)
      : this.#vocabulary.startingWith(root);
  }

  /** Compounds that it is a part of. */
  compounds(word: string): number[] {
    const { language } = this;
    const stems = stemsOf(word, language);
    if (language === 'ko') {
      const stem = stems.find((candidate) => candidate.length >= SHORTEST_KOREAN_PART);
      return stem ? this.#vocabulary.containing(stem) : [];
    }
    if (!formsCompounds(language)) return [];
    return stems
      .filter((stem) => stem.length >= 3)
      .flatMap((stem) =>
        this.#keep(this.#vocabulary.containing(stem), (other) =>
          allParts(other, language).some((part) => stemsOf(part, language).includes(stem)),
        ),
      );
  }

  /** Its synonyms, and words for kinds of it. */
  related(word: string): number[] {
    return this.#listed('related', word);
  }

  #listed(kind: 'kin' | 'related', word: string): number[] {
    const lemmas = dictionaryForms(word, this.language);
    const listed = new Set(lemmas.flatMap((lemma) => lookUp(this.language, kind, lemma)));
    return [...listed].flatMap((other) => this.forms(other));
  }
}
