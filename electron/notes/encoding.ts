import { isUtf8 } from 'node:buffer';
import type { NoteEncoding } from '../../shared/notes.ts';

// Bytes 80 to 9F. Some releases of Node decode Windows-1252 as Latin-1, which differs only here.
const HIGH = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const HIGH_CHARACTER = new RegExp(`[${HIGH}]`, 'g');
const BOM = '\ufeff';

/** Line by line, since the usual cause is one line added to a UTF-8 file by another program. */
function decodeLegacyLine(line: string): string {
  const bytes = Buffer.from(line, 'latin1');
  if (isUtf8(bytes)) return bytes.toString('utf8');
  return line.replace(/[\x80-\x9f]/g, (byte) => HIGH.charAt(byte.charCodeAt(0) - 0x80));
}

function encodeLegacyLine(line: string): string {
  const narrow = line.replace(HIGH_CHARACTER, (wide) => String.fromCharCode(0x80 + HIGH.indexOf(wide)));
  return /[\u0100-\uffff]/.test(narrow) ? Buffer.from(line).toString('latin1') : narrow;
}

/** Without a byte order mark, UTF-16 shows in the zero bytes of its ASCII characters. */
function utf16Kind(bytes: Buffer): 'utf-16le' | 'utf-16be' | null {
  if (bytes.length < 2 || bytes.length % 2) return null;
  if (bytes.readUInt16LE() === 0xfeff) return 'utf-16le';
  if (bytes.readUInt16BE() === 0xfeff) return 'utf-16be';
  const zeros = (parity: number): number => bytes.filter((byte, at) => !byte && at % 2 === parity).length;
  if (!bytes.includes(0)) return null;
  if (zeros(1) > bytes.length / 4) return 'utf-16le';
  return zeros(0) > bytes.length / 4 ? 'utf-16be' : null;
}

function decodeWithMark(bytes: Buffer): { text: string; encoding: NoteEncoding } {
  const wide = utf16Kind(bytes);
  if (wide) {
    const littleEndian = wide === 'utf-16le' ? bytes : Buffer.from(bytes).swap16();
    return { text: littleEndian.toString('utf16le'), encoding: wide };
  }
  if (!isUtf8(bytes)) {
    const lines = bytes
      .toString('latin1')
      .replace(/^\xef\xbb\xbf/, '')
      .split('\n');
    return { text: lines.map(decodeLegacyLine).join('\n'), encoding: 'windows-1252' };
  }
  const text = bytes.toString('utf8');
  return { text, encoding: text.startsWith(BOM) ? 'utf-8-bom' : 'utf-8' };
}

export function decode(bytes: Buffer): { text: string; encoding: NoteEncoding } {
  const { text, encoding } = decodeWithMark(bytes);
  return { text: text.startsWith(BOM) ? text.slice(1) : text, encoding };
}

export function encode(text: string, encoding: NoteEncoding): Buffer {
  switch (encoding) {
    case 'utf-8':
      return Buffer.from(text);
    case 'utf-8-bom':
      return Buffer.from(BOM + text);
    case 'utf-16le':
      return Buffer.from(BOM + text, 'utf16le');
    case 'utf-16be':
      return Buffer.from(BOM + text, 'utf16le').swap16();
    case 'windows-1252':
      return Buffer.from(text.split('\n').map(encodeLegacyLine).join('\n'), 'latin1');
  }
}

export const hermesReads = (encoding: NoteEncoding): boolean => encoding.startsWith('utf-8');
