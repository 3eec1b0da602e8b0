// Marks that a page, a mail, a terminal or a YAML file puts inside a text.

import type { Matcher } from './matcher.ts';

const ESC = '\x1b';

export const MARKS = new RegExp(
  [
    /<\/?[a-zA-Z][^<>]{0,500}>/,
    /&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z]{2,8});/,
    // Quoted-printable: bytes, and a soft line break.
    /(?:=[\dA-F]{2}|=\r?\n){1,2000}/,
    // YAML: a wrapped string in double quotes, and a quote inside single ones.
    /\\\r?\n[ \t]*(?:\\(?= ))?|''/,
    // A line break in Base64.
    /\r?\n(?<=[\w+/-]{40}\r?\n)[ \t]*(?=[\w+/-])/,
  ]
    .map(({ source }) => source)
    .concat(`${ESC}\\[[\\d;?]*[a-zA-Z]`)
    .join('|'),
  'g',
);

const NAMED: Record<string, string> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  ldquo: '"',
  rdquo: '"',
  apos: "'",
  lsquo: "'",
  rsquo: "'",
  ndash: '-',
  mdash: '-',
  nbsp: ' ',
  shy: '',
  szlig: 'ß',
  aelig: 'æ',
  oslash: 'ø',
  euro: '€',
  pound: '£',
};

function referredTo(mark: string): string {
  const name = mark.slice(1, -1).toLowerCase();
  if (name.startsWith('#')) {
    const point = Number(name.replace('#', '0'));
    return point <= 0x10ffff ? String.fromCodePoint(point) : mark;
  }
  // Accents do not count, so the letter is enough.
  return NAMED[name] ?? /^(.)(acute|grave|uml|circ|tilde|cedil|ring|caron)$/.exec(name)?.[1] ?? mark;
}

function printable(mark: string): string {
  const bytes = Buffer.from(mark.replace(/[=\r\n]/g, ''), 'hex');
  const text = bytes.toString();
  return text.includes('\ufffd') ? bytes.toString('latin1') : text;
}

/** Tags that part words. Any other may lie inside one. */
const BREAK = /^<\/?(br|p|div|li|t[dhr]|h\d|w:(p|br|tab)|text:(p|s))[\s/>]/i;

/** What one of `MARKS` stands for. */
export function unmark(mark: string): string {
  if (mark[0] === '<') return BREAK.test(mark) ? ' ' : '';
  if (mark[0] === '&') return referredTo(mark);
  if (mark[0] === '=') return printable(mark);
  return mark === "''" ? "'" : '';
}

/** Whether `text` holds a match once its marks are read. */
export function holdsUnmarked(text: string, matcher: Matcher): boolean {
  const plain = text.replace(MARKS, unmark);
  return plain !== text && matcher.filter.mayHold(Buffer.from(plain)) && matcher.test(plain);
}
