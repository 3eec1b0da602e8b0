import { compoundParts, formsCompounds } from '../../text/compounds.ts';
import { frequency } from '../../text/dictionary.ts';
import { ALL_LATIN, languageOfScript, listOf, only } from '../../text/languages.ts';
import { closedUp, keyOf, partsOf } from '../../text/tokens.ts';
import type { Word } from '../../text/words.ts';
import type { Corpus } from './corpus.ts';
import { type Alternative, anyOf, type Reach, STRENGTH } from './term.ts';
import { nearSpellings } from './typos.ts';
import { WordForms } from './word-forms.ts';

const ENGLISH = only('en');
/** Among more texts than this, a language that is there at all shows itself plainly. */
const FEW_TEXTS = 5_000;
const MOST_PIECES = 16;

function looksEnglish({ vocabulary }: Corpus, key: string): boolean {
  const id = vocabulary.idOf(key);
  return (id !== undefined && vocabulary.languagesOf(id) === ENGLISH) || frequency(key, 'en') > 0;
}

/** The rules of each language that a word may be in: the query's own, and those that the index holds. */
function rulesFor(corpus: Corpus, word: Word): WordForms[] {
  const { vocabulary, languages, suspected, size, unread } = corpus;
  const script = languageOfScript(word.key);
  if (script) return [new WordForms(vocabulary, script, { certain: true })];
  if (!/^[a-z]./.test(word.key)) return [];
  const own = only(...word.languages);
  const guessed = size + unread > FEW_TEXTS || looksEnglish(corpus, word.key) ? 0 : suspected;
  const others = word.languages.length === 1 ? 0 : (languages & ALL_LATIN) | guessed;
  // English words turn up in every language.
  const assumed = own | others | ENGLISH;
  return listOf(assumed).map(
    (language) => new WordForms(vocabulary, language, { certain: own === only(language) }),
  );
}

const exactly = (corpus: Corpus, key: string | null): number[] => {
  const word = key === null ? undefined : corpus.vocabulary.idOf(key);
  return word === undefined ? [] : [word];
};

/** Haustür in "die Tür am Haus". */
function compoundAlternatives(key: string, rules: WordForms, loose: boolean): Alternative[] {
  if (!formsCompounds(rules.language)) return [];
  const parts = compoundParts(key, rules.language).map((part) => [
    ...rules.forms(part),
    ...rules.compounds(part),
  ]);
  return [{ strength: STRENGTH.pieces, parts, least: loose ? 1 : parts.length }];
}

function kinAlternatives({ vocabulary }: Corpus, key: string, rules: WordForms): Alternative[] {
  const kin = rules.kin(key);
  const close = kin.filter((id) => vocabulary.keyOf(id).startsWith(key.slice(0, 2)));
  return [anyOf(STRENGTH.kin, [...close, ...rules.compounds(key)]), anyOf(STRENGTH.distant, kin)];
}

function plainAlternatives(corpus: Corpus, word: Word, { loose }: Reach): Alternative[] {
  const { key } = word;
  const spellings = otherSpellings(word).flatMap((spelling) => exactly(corpus, spelling));
  return [
    anyOf(STRENGTH.form, spellings),
    ...rulesFor(corpus, word).flatMap((rules) => [
      anyOf(STRENGTH.form, rules.forms(key)),
      ...kinAlternatives(corpus, key, rules),
      anyOf(STRENGTH.related, loose ? rules.related(key) : []),
      ...compoundAlternatives(key, rules, loose),
    ]),
  ];
}

/** Müller as Mueller, and an acronym with or without its plural, which stemmers leave alone. */
function otherSpellings({ text, key }: Word): string[] {
  if (/[äöü]/i.test(text)) return [keyOf(text.replace(/[äöü]/gi, '$&e'))];
  if (!/^([A-Z]{2,}|[b-df-hj-np-tv-xz]{3,})s?$/.test(text)) return [];
  return [`${key}s`, text.endsWith('s') ? key.slice(0, -1) : key];
}

/** "build-07", "wi-fi" and "09:30" are matched as written, or by all their pieces, and never stemmed. */
function identifierAlternatives(corpus: Corpus, word: Word, { prefix }: Reach): Alternative[] {
  const { key } = word;
  if (!/\p{L}/u.test(key)) {
    const time = /^0?(\d:\d\d)$/.exec(key)?.[1];
    return time ? [anyOf(STRENGTH.form, [...exactly(corpus, time), ...exactly(corpus, `0${time}`)])] : [];
  }
  const pieces = partsOf(word)
    .slice(-MOST_PIECES)
    .map((part) => keyOf(part.text));
  const parts = pieces.map((piece, at) =>
    prefix && at === pieces.length - 1 ? corpus.vocabulary.startingWith(piece) : exactly(corpus, piece),
  );
  const respelt = /^v(\d+\.[\d.]+)$/.exec(key)?.[1] ?? closedUp(key);
  return [anyOf(STRENGTH.form, exactly(corpus, respelt)), { strength: STRENGTH.pieces, parts }];
}

/** What the typist may have meant, when no text holds the word as typed. */
function guesses(corpus: Corpus, word: Word, reach: Reach): Alternative[] {
  const { vocabulary } = corpus;
  const isHeld = (id: number): boolean => corpus.isHeld(id);
  const begun = reach.typos ? vocabulary.startingWith(word.key).filter(isHeld) : [];
  if (begun.length > 0 || !reach.typos) return [anyOf(STRENGTH.completion, begun)];
  const meant = nearSpellings(vocabulary, word.key, reach.prefix, isHeld);
  const rules = rulesFor(corpus, word);
  const forms = meant.slice(0, 5).flatMap((id) => rules.flatMap((rule) => rule.forms(vocabulary.keyOf(id))));
  const inside = word.key.length >= 3 ? vocabulary.containing(word.key) : [];
  return [anyOf(STRENGTH.typo, [...meant, ...forms, ...inside])];
}

/** The ways in which a text can hold a word of a script that is written with spaces. */
export function spacedAlternatives(corpus: Corpus, word: Word, reach: Reach): Alternative[] {
  const plain = /^[\p{L}\p{M}]+$/u.test(word.key);
  const alternatives = [
    anyOf(STRENGTH.same, exactly(corpus, word.key)),
    ...(plain ? plainAlternatives : identifierAlternatives)(corpus, word, reach),
    anyOf(STRENGTH.completion, reach.prefix ? corpus.vocabulary.startingWith(word.key) : []),
  ];
  const found = alternatives.some(
    ({ strength, parts }) =>
      strength > STRENGTH.typo &&
      parts.length > 0 &&
      parts.every((part) => part.some((id) => corpus.isHeld(id))),
  );
  return found ? alternatives : [...alternatives, ...guesses(corpus, word, reach)];
}
