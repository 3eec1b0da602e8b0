import { casefold } from '../../shared/unicode.ts';

const ASCII = /^[ -~]*$/;

// Accents (but й is a letter of its own), Arabic vowel signs, nuktas, joiners and variation selectors.
const MARKS =
  /(?<!и)\u0306|[\u0300-\u0305\u0307-\u036f]|[\u064b-\u065f]|\u0670|\u0640|\u093c|\u09bc|\p{Cf}|\p{VS}/gu;

const LETTERS: Record<string, string> = {
  ı: 'i',
  ł: 'l',
  ø: 'o',
  đ: 'd',
  œ: 'oe',
  æ: 'ae',
  ى: 'ي',
  ة: 'ه',
  ৎ: 'ত',
  '\u0901': '\u0902',
  '’': "'",
  ʼ: "'",
  '‐': '-',
};
const LETTER = new RegExp(Object.keys(LETTERS).join('|'), 'g');

// Arabic, Persian, Devanagari, Bengali and Thai.
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];
const NATIVE_DIGIT = /[٠-٩۰-۹०-९০-৯๐-๙]/g;

function asciiDigit(digit: string): string {
  const code = digit.charCodeAt(0);
  return String(code - (ZEROS.find((zero) => code >= zero && code < zero + 10) ?? 0));
}

/** Lower case without accents or width, so that spellings of one word compare equal. */
export function fold(text: string): string {
  if (ASCII.test(text)) return text.toLowerCase();
  return casefold(text.normalize('NFKD'))
    .replace(MARKS, '')
    .normalize('NFC')
    .replace(LETTER, (letter) => LETTERS[letter] ?? letter)
    .replace(NATIVE_DIGIT, asciiDigit);
}
