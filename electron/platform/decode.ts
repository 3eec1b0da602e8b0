import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

export type TextEncoding = 'utf-8' | 'utf-8-bom' | 'utf-16' | 'windows-1252';

/** A byte order mark, or a first character of ASCII in two bytes. */
const UTF_16 = /^(fffe|feff|00[1-7].|[0-7].00)/;

function encodingOf(bytes: Buffer): TextEncoding {
  const start = bytes.toString('hex', 0, 3);
  if (UTF_16.test(start) && bytes.length % 2 === 0) return 'utf-16';
  if (!isUtf8(bytes)) return 'windows-1252';
  return start === 'efbbbf' ? 'utf-8-bom' : 'utf-8';
}

const toText = (bytes: Buffer, encoding = encodingOf(bytes)): string =>
  iconv.decode(bytes, encoding.replace('-bom', ''));

/** The one place where a user's file becomes text. */
export function decode(bytes: Buffer): { text: string; encoding: TextEncoding } {
  const encoding = encodingOf(bytes);
  if (encoding !== 'windows-1252') return { text: toText(bytes, encoding), encoding };
  // Line by line, as the usual cause is one line that another program added to a UTF-8 file.
  const lines = bytes.toString('latin1').split('\n');
  return { text: lines.map((line) => toText(Buffer.from(line, 'latin1'))).join('\n'), encoding };
}

/** The way back. A line that Windows-1252 cannot hold stays UTF-8. */
export function encode(text: string, encoding: TextEncoding): Buffer {
  if (encoding !== 'windows-1252')
    return iconv.encode(text, encoding.replace('-bom', ''), { addBOM: encoding !== 'utf-8' });
  const lines = text.split(/(?<=\n)/).map((line) => {
    const narrow = iconv.encode(line, encoding);
    return toText(narrow, encoding) === line ? narrow : Buffer.from(line);
  });
  return Buffer.concat(lines);
}
