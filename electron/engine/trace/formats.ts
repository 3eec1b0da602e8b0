/** How bytes are to be read. `sealed` is compressed in a way that we cannot open. */
export type Format = 'database' | 'zip' | 'gzip' | 'tar' | 'sealed' | 'damaged' | 'plain';

const SIGNATURES: [string, Format][] = [
  ['SQLite format 3\0', 'database'],
  ['PK\x03\x04', 'zip'],
  ['PK\x05\x06', 'zip'],
  ['\x1f\x8b', 'gzip'],
  ['%PDF-', 'sealed'],
  ['BZh', 'sealed'],
  ['\xfd7zXZ', 'sealed'],
  ['\x28\xb5\x2f\xfd', 'sealed'],
  ['7z\xbc\xaf', 'sealed'],
  ['Rar!\x1a', 'sealed'],
];

const TAR_SIGNATURE_AT = 257;
/** How many of the first bytes tell a format. */
export const HEAD_BYTES = 512;

/** By its first bytes. The name only tells what a file was meant to be. */
export function formatOf(name: string, head: Buffer): Format {
  const start = head.toString('latin1', 0, 16);
  const signed = SIGNATURES.find(([signature]) => start.startsWith(signature))?.[1];
  if (signed) return signed;
  if (head.toString('latin1', TAR_SIGNATURE_AT, TAR_SIGNATURE_AT + 5) === 'ustar') return 'tar';
  if (head.length > 0 && /\.(db|sqlite3?|zip|gz|tgz)$/i.test(name)) return 'damaged';
  return head.length > 0 && /\.(bz2|xz|zst|7z|rar|br|lz4|gpg|age|enc)$/i.test(name) ? 'sealed' : 'plain';
}

export const UNKNOWN_FORMAT =
  'It is not text in UTF-8 or UTF-16, nor another format that Palimpsest can read.';

/** Why bytes of a format are not clean, although no match was seen in them. */
export const DOUBTS: Partial<Record<Format, string>> = {
  tar: 'It is a tar archive, so databases and compressed files in it were not opened. Unpack it and trace again.',
  sealed: 'It is compressed or encrypted in a way that Palimpsest cannot open.',
  damaged: 'It is damaged, so some of it could not be read.',
};
