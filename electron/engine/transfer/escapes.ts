// How a text is kept as text in a spreadsheet and in Markdown, each with its way back.

const FORMULA = /^'*[=+\-@\t\r＝＋－＠]/;

/** A spreadsheet takes a cell that starts with an apostrophe as text. */
export const escapeFormula = (cell: string): string => (FORMULA.test(cell) ? `'${cell}` : cell);

export const unescapeFormula = (cell: string): string =>
  cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;

const SPELLED: Record<string, string> = { '<': '&lt;', '\n': '<br>', '\r': '&#13;' };
const MEANT = new Map(Object.entries(SPELLED).map(([character, spelled]) => [spelled, character]));
const INLINE_MARKUP = /[\\`*[~]|&(?=#?\w{1,32};)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;

/** One line that renders as exactly this text. Marks that mean nothing where they stand are left readable. */
export const escapeMarkdown = (text: string): string =>
  text
    .replace(INLINE_MARKUP, '\\$&')
    .replace(/^[#>+-]|(?<=^\d{1,9})[.)](?!\S)/, '\\$&')
    .replace(/[<\n\r]/g, (character) => SPELLED[character] ?? character);

export const unescapeMarkdown = (text: string): string =>
  text.replace(
    /\\([!-/:-@[-`{-~])|&lt;|<br>|&#13;/g,
    (whole, mark?: string) => mark ?? MEANT.get(whole) ?? whole,
  );
