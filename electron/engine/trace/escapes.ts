/** JSON's escapes, those that Python adds in its logs, and last the start of one that the text cuts short. */
export const ESCAPE =
  /\\(?:(["'\\/bfnrt])|(u[\da-fA-F]{4}|x[\da-fA-F]{2}|U000[\da-fA-F]{5})|(?:[uUx][\da-fA-F]{0,7})?$)/g;
const CONTROLS: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };

/** Undoes one layer of escapes. `rest` is an unfinished one at the end, for the next chunk to finish. */
export function unescapeOnce(escaped: string): { text: string; rest: string } {
  let rest = '';
  if (!escaped.includes('\\')) return { text: escaped, rest };
  const text = escaped.replace(ESCAPE, (whole, single?: string, hex?: string) => {
    if (single) return CONTROLS[single] ?? single;
    if (hex) return String.fromCodePoint(Number.parseInt(hex.slice(1), 16));
    rest = whole;
    return '';
  });
  return { text, rest };
}

/** A request dump holds a tool call, which holds its arguments, which may quote JSON: each adds a layer. */
export const ESCAPE_LAYERS = 4;
