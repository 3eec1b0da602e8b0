import type { Role } from './grammar/grammar.ts';
import {
  ALL_LATIN,
  hasKana,
  type Language,
  type Languages,
  LanguageVote,
  languageOfScript,
  listOf,
  only,
  rolesOf,
} from './languages.ts';
import { keyOf, partsOf, type Token, tokens } from './tokens.ts';
import { isHan, segmentsOf, unitKeys } from './unspaced.ts';

export interface Word extends Token {
  key: string;
  role: Role;
  /** The likeliest first. Empty for a Latin word in a text that shows no sign of its language. */
  languages: Language[];
}

const LONGEST_PHRASE = 5;
const ELIDED = /^(\p{L}|qu|jusqu|lorsqu|un|dell|nell|all|dall|sull|quest|quell)$/u;

/** One function word may be a name or a loan ("Dan", "die"), so it counts only for an expected language. */
function latinLanguages(text: string, words: Word[], expected: Languages): Language[] {
  const vote = new LanguageVote(text);
  for (const [at, { key }] of words.entries()) {
    vote.add(key);
    vote.add(`${key} ${words[at + 1]?.key}`);
  }
  const clear = vote.leaders(ALL_LATIN, 2);
  return listOf(clear & expected || clear || vote.leaders(expected));
}

/** Chinese segments often glue function words together: 我的, 是在. */
function gluedRole(key: string, roles: Map<string, Role>): Role | undefined {
  if (key[0] === key[1]) return undefined;
  for (let cut = 1; cut < key.length; cut++) {
    const pair = [roles.get(key.slice(0, cut)), roles.get(key.slice(cut))];
    if (pair[0] && pair[1]) return pair.find((role) => role !== 'function') ?? 'function';
  }
  return undefined;
}

function roleOf(key: string, languages: Language[]): Role | undefined {
  for (const language of languages) {
    const roles = rolesOf(language);
    const role =
      roles.get(key) ?? (language === 'zh' || language === 'th' ? gluedRole(key, roles) : undefined);
    if (role) return role;
  }
  return undefined;
}

/** Gives the longest listed phrase that starts at `at` its role, and returns its length in words. */
function markPhrase(words: Word[], at: number, first: Word): number {
  const phrase = words.slice(at, at + LONGEST_PHRASE);
  for (; phrase.length > 0; phrase.pop()) {
    const key = phrase.map((word) => word.key).join(first.unspaced ? '' : ' ');
    const listed = phrase.length === 1 || first.languages.some((language) => rolesOf(language).has(key));
    const role = listed ? roleOf(key, first.languages) : undefined;
    if (!role) continue;
    for (const word of phrase) word.role = role;
    return phrase.length;
  }
  return 1;
}

/** "Will" or "IT" inside a sentence is a name, whatever else it spells. */
function isNamed(word: Word, text: string): boolean {
  const before = text.slice(Math.max(0, word.start - 2), word.start);
  return /^\p{Lu}\p{L}/u.test(word.text) && /^\p{Ll} $/u.test(before) && !word.languages.includes('de');
}

/** What is left of Japanese words once their stems are written in kanji: short runs of hiragana. */
const isEnding = (word: Word, previous: Word | undefined): boolean =>
  /^\p{sc=Hiragana}+$/u.test(word.text) &&
  previous?.end === word.start &&
  (word.text.length <= 2 || (previous.role === 'content' && isHan(previous.text)));

/** "Nora's" and "l'école" without their clitics. */
function withoutClitic(word: Word): Word {
  if (!/^[\p{L}\p{M}\d-]+'[\p{L}\p{M}-]+$/u.test(word.key)) return word;
  const cut = word.text.search(/['’]/);
  if (cut < 0) return word;
  const [start, end] = ELIDED.test(keyOf(word.text.slice(0, cut))) ? [cut + 1, word.text.length] : [0, cut];
  const text = word.text.slice(start, end);
  const key = keyOf(text);
  const role = roleOf(key, word.languages) ?? 'content';
  return { ...word, text, key, role, start: word.start + start, end: word.start + end };
}

/** "habite-t-il" and "Python-Version" as their words. One with a digit is an identifier, and stays whole. */
export function splitHyphens(word: Word): Word[] {
  if (!/^[\p{L}\p{M}]+(-[\p{L}\p{M}]+)+$/u.test(word.key)) return [word];
  return partsOf(word).map((part) => {
    const key = keyOf(part.text);
    const script = languageOfScript(key);
    const languages = script ? [script] : word.languages;
    return { ...part, key, languages, role: roleOf(key, languages) ?? 'content' };
  });
}

/** A text's words, each with its language and its role. `expected` are the languages of its surroundings. */
export function readWords(text: string, expected: Languages = ALL_LATIN | only('zh')): Word[] {
  const words = [...tokens(text)]
    .flatMap((token) => (token.unspaced ? segmentsOf(token) : token))
    .map((token): Word => {
      const key = token.unspaced ? unitKeys(token.text).join('') : keyOf(token.text);
      return { ...token, key, role: 'content', languages: [] };
    });
  const latin = latinLanguages(text, words, expected);
  const japanese = hasKana(text) || (expected & only('zh', 'ja')) === only('ja');
  for (const word of words) {
    const script = languageOfScript(word.key);
    word.languages = script ? [script === 'zh' && japanese ? 'ja' : script] : latin;
  }
  for (let at = 0, word = words[0]; word; word = words[at]) at += markPhrase(words, at, word);
  return words.map((word, at) => {
    if (word.role === 'function' && isNamed(word, text)) word.role = 'content';
    else if (word.role === 'content' && isEnding(word, words[at - 1])) word.role = 'function';
    return word.role === 'content' ? withoutClitic(word) : word;
  });
}
