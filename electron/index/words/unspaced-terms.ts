import { frequency, lookUp } from '../../text/dictionary.ts';
import { only } from '../../text/languages.ts';
import { isHan, unitKeys } from '../../text/unspaced.ts';
import type { Word } from '../../text/words.ts';
import type { Corpus } from './corpus.ts';
import { matchTerm } from './matching.ts';
import { type Alternative, type Reach, STRENGTH } from './term.ts';

const LONGEST_JOINED = 12;
// Zipf frequencies.
const EVERYDAY_WORD = 4.6;
const EVERYDAY_CHARACTER = 5.2;

/** A word's neighbouring pairs of characters, or its only character. */
const pairsOf = (units: string[]): string[] =>
  units.length < 2 ? units : units.slice(1).map((unit, at) => `${units[at]}${unit}`);

function holding(corpus: Corpus, keys: string[], strength: number, least?: number): Alternative {
  const parts = keys.map((key) => [corpus.vocabulary.idOf(key) ?? []].flat());
  return { strength, parts, least };
}

const KANA_OFFSET = 0x60;
const otherKana = (text: string): string =>
  text.replace(/[ぁ-ゖァ-ヶ]/g, (kana) =>
    String.fromCharCode(kana.charCodeAt(0) + (kana < 'ァ' ? KANA_OFFSET : -KANA_OFFSET)),
  );

/** Other spellings of a Japanese word: without its kana (申込, and any form of 飲む), or in the other kana. */
function japaneseSpellings(corpus: Corpus, word: Word, units: string[]): Alternative[] {
  const kanji = units.filter(isHan);
  const bare = /[ァ-ヶ]/.test(word.key) ? [] : kanji;
  const spellings = [
    ...lookUp('ja', 'kin', word.text),
    ...(kanji.length === 0 ? [otherKana(word.text)] : []),
  ];
  // A verb or adjective in kana alone changes its last letter: かける, かけた.
  const stem = /^[ぁ-ゖ]{2,}[うくぐすつぬぶむるい]$/.test(word.key) ? units.slice(0, -1) : [];
  return [
    holding(corpus, pairsOf(bare), STRENGTH.form),
    holding(corpus, pairsOf(stem), STRENGTH.kin),
    ...spellings.map((spelling) => holding(corpus, pairsOf(unitKeys(spelling)), STRENGTH.pieces)),
  ];
}

/** The ways in which a text can hold a Chinese, Japanese or Thai word. */
export function unspacedAlternatives(corpus: Corpus, word: Word, { loose }: Reach): Alternative[] {
  const units = unitKeys(word.text);
  const pairs = pairsOf(units);
  const [language = 'zh'] = word.languages;
  const alternatives = [holding(corpus, pairs, STRENGTH.same)];
  // Kanji alone look Chinese where both languages are stored.
  if (language === 'ja' || (language === 'zh' && corpus.languages & only('ja')))
    alternatives.push(...japaneseSpellings(corpus, word, units));
  const related = lookUp(language, 'related', language === 'ja' ? word.text : word.key);
  if (loose)
    alternatives.push(...related.map((other) => holding(corpus, pairsOf(unitKeys(other)), STRENGTH.related)));
  if (units.length < 2) return alternatives;
  // Each Han character has a meaning of its own, so 午饭 is near 午餐. Letters of other scripts have none.
  const han = units.filter(isHan);
  if (han.length > 1) alternatives.push(holding(corpus, han, STRENGTH.kin, loose ? 1 : han.length));
  if (!loose) return alternatives;
  if (pairs.length > 1) {
    const least = han.length > 1 ? 1 : Math.max(2, Math.ceil(pairs.length * 0.6));
    const words = han.length > 1 ? pairs.filter((pair) => frequency(pair, language) > 0) : [];
    alternatives.push(
      holding(corpus, pairs, STRENGTH.pieces, least),
      ...words.map((inner) => holding(corpus, [inner], STRENGTH.related)),
    );
  }
  return alternatives;
}

const holders = (corpus: Corpus, units: string[]): number =>
  matchTerm(corpus, { alternatives: [holding(corpus, pairsOf(units), STRENGTH.same)] }).strong;

/** Whether the segmenter cut one word in two, as it does with names: 奥|莉|娅. `last` ends `left`. */
function areOneWord(corpus: Corpus, left: Word, last: Word, right: Word): boolean {
  if (!left.unspaced || !right.unspaced || left.end !== right.start) return false;
  if (left.role !== 'content' || right.role !== 'content') return false;
  const [language = 'zh'] = left.languages;
  const [ours, theirs] = [unitKeys(left.text), unitKeys(right.text)];
  const shortest = Math.min(unitKeys(last.text).length, theirs.length);
  if (shortest > (language === 'th' ? 2 : 1) || ours.length + theirs.length > LONGEST_JOINED) return false;
  if (corpus.held(`${ours.at(-1)}${theirs[0]}`) === undefined) return false;
  const together = holders(corpus, [...ours, ...theirs]);
  if (together === 0 || frequency(left.key + right.key, language) > 0) return together > 0;
  const zipfs = [last, right].map(({ key }) => frequency(key, language));
  const scraps = last.text.length === 1 && right.text.length === 1;
  if (scraps && Math.max(...zipfs) < EVERYDAY_CHARACTER) return true;
  // Two everyday words stay two. Otherwise one of them must seldom be seen without the other.
  if (!scraps && Math.min(...zipfs) >= EVERYDAY_WORD) return false;
  return together >= 0.6 * Math.min(holders(corpus, ours), holders(corpus, theirs));
}

/** Joins neighbouring segments that some text of the index has as one word. */
export function joinSegments(corpus: Corpus, words: Word[]): Word[] {
  const joined: Word[] = [];
  for (const [at, word] of words.entries()) {
    const left = joined.at(-1);
    if (left && areOneWord(corpus, left, words[at - 1] ?? left, word)) {
      joined[joined.length - 1] = {
        ...left,
        text: left.text + word.text,
        key: left.key + word.key,
        end: word.end,
      };
    } else {
      joined.push(word);
    }
  }
  return joined;
}
