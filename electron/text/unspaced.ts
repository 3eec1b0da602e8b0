import traditionalCharacters from 'opencc-js/dict/TSCharacters';
import type { Span } from '../../shared/facts.ts';
import { lazy, memo } from './memo.ts';
import type { KeyVisitor, Token } from './tokens.ts';

/** One character of Chinese, Japanese or Thai, with its marks, in the spelling that is indexed. */
export interface Unit extends Span {
  key: string;
}

const CLUSTER = /.[\p{M}ﾞﾟ]{0,4}/gu;
// Japanese writes a long "a" or "i" either way: ユーザー and ユーザ, メモリー and メモリ.
const OPTIONALLY_LONG = /[アカガサザタダナハバパマヤャラワリィ]/;
const KANA: Record<string, string> = { ァ: 'ア', ィ: 'イ', ゥ: 'ウ', ェ: 'エ', ォ: 'オ', ヶ: 'ケ', ヴ: 'ブ' };
const V_SYLLABLES: Record<string, string> = { ァ: 'バ', ィ: 'ビ', ェ: 'ベ', ォ: 'ボ' };
// Kana that end a verb's stem inside a compound, as in 申し込み, and are often left out.
const OKURIGANA = /^[いえきぎけげしちっびべみめりれわ]$/;

export const isHan = (text: string): boolean => /^\p{sc=Han}/u.test(text);

const simplified = lazy(
  () => new Map(traditionalCharacters.split('|').map((pair) => pair.split(' ', 2) as [string, string])),
);

const foldCluster = memo((cluster) => {
  const plain = cluster.replace(/\p{VS}/gu, '').normalize(/^\p{sc=Thai}/u.test(cluster) ? 'NFC' : 'NFKC');
  return isHan(plain) ? (simplified().get(plain) ?? plain) : plain;
});

function unitsOf(text: string, offset = 0): Unit[] {
  const units: Unit[] = [];
  let previous = '';
  let end = offset;
  for (const cluster of text.match(CLUSTER) ?? []) {
    const letter = foldCluster(cluster);
    const last = units[units.length - 1];
    const vSyllable = previous === 'ヴ' ? V_SYLLABLES[letter] : undefined;
    end += cluster.length;
    if (last && (vSyllable || (letter === 'ー' && OPTIONALLY_LONG.test(previous)))) {
      last.key = vSyllable ?? last.key;
      last.end = end;
    } else {
      units.push({ key: KANA[letter] ?? letter, start: end - cluster.length, end });
    }
    previous = vSyllable ?? letter;
  }
  return units;
}

export const unitKeys = (text: string): string[] => unitsOf(text).map((unit) => unit.key);

/** Visits each character and each neighbouring pair. No dictionary is needed, so no word is missed. */
export function visitUnspacedKeys(token: Token, visit: KeyVisitor): void {
  const units = unitsOf(token.text, token.start);
  for (const [at, unit] of units.entries()) {
    visit(unit.key, unit.start, unit.end, true);
    const next = units[at + 1];
    if (!next) break;
    visit(unit.key + next.key, unit.start, next.end, true);
    const after = units[at + 2];
    if (after && OKURIGANA.test(next.key) && isHan(unit.key) && isHan(after.key)) {
      visit(unit.key + after.key, unit.start, after.end, true);
    }
  }
}

// ICU's word dictionaries come with the runtime. Its time per character grows with the text's length.
const segmenter = lazy(() => new Intl.Segmenter('zh', { granularity: 'word' }));
const SEGMENTED_AT_ONCE = /.{1,200}/gu;

/** Splits a run into dictionary words. Names and new words come out in pieces. */
export function segmentsOf(token: Token): Token[] {
  let start = token.start;
  return (token.text.match(SEGMENTED_AT_ONCE) ?? []).flatMap((chunk) =>
    Array.from(segmenter().segment(chunk), ({ segment }) => {
      start += segment.length;
      return { text: segment, start: start - segment.length, end: start, unspaced: true };
    }),
  );
}
