import fc from 'fast-check';
import { expect, it } from 'vitest';
import { splitTag } from '../../../shared/notes.ts';
import { decode, encode } from '../../platform/decode.ts';
import { pastedLogLines } from '../../safety/pasted-log.ts';
import { FUZZ_SCALE } from '../../testing/fuzz-scale.ts';
import { findPhrase } from '../../text/phrase.ts';
import { classify } from './classify.ts';
import { cutFromEntry } from './cut.ts';
import { joinEntries, parseEntries, splitEntry } from './format.ts';

const options = { seed: 5, numRuns: 400 * FUZZ_SCALE };
const PIECES = [
  '\n',
  '\r',
  '§',
  '\n§\n',
  ' ',
  '\x85',
  '. ',
  ', ',
  ';',
  ': ',
  '- ',
  '# ',
  '[scope:core] ',
  'at ',
];
const WORDS = ['tea', 'Bees', 'ß', '茶', 'e\u0301'];
const text = fc.string({
  unit: fc.oneof(
    fc.constantFrom(...PIECES),
    fc.constantFrom(...WORDS),
    fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
  ),
  maxLength: 40,
  size: 'max',
});
const letters = (value: string): string => value.replace(/[^\p{L}]/gu, '');

it('writes a form that reads back the same, whatever the order', () => {
  fc.assert(
    fc.property(text, (file) => {
      const entries = parseEntries(file).reverse();
      const written = joinEntries(entries);
      expect(parseEntries(written).join('\n§\n')).toBe(written);
      expect(new Set(parseEntries(written).map(letters))).toEqual(new Set(entries.map(letters)));
    }),
    options,
  );
});

it('reads any bytes, and loses no text by converting them', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 60 }), (bytes) => {
      const { text, encoding } = decode(Buffer.from(bytes));
      if (encoding.startsWith('utf-16')) expect(decode(encode(text, encoding)).text).toBe(text);
      else expect(decode(encode(text, 'utf-8-bom')).text).toBe(text);
    }),
    options,
  );
});

it('loses no words in a split', () => {
  const words = (entry: string): string => letters(entry.replaceAll('[scope:core]', ''));
  fc.assert(
    fc.property(text, (entry) => {
      expect(words(splitEntry(entry).join(''))).toBe(words(entry));
    }),
    options,
  );
});

it('leaves nothing of a claim that it cuts, and touches no entry that lacks it', () => {
  fc.assert(
    fc.property(text, fc.constantFrom(...WORDS, 'tea bees'), (entry, claim) => {
      const after = cutFromEntry(entry, [claim]);
      if (findPhrase(splitTag(entry).text, claim).length === 0) expect(after).toBe(entry);
      else expect(findPhrase(after ?? '', claim)).toEqual([]);
    }),
    options,
  );
});

// Work that grew with the square of these would outlast the test's timeout many times over.
it.each(['\n§', ' ', 'at (', 'currently ', '{', 'tea, '])('gets through a megabyte of %j', (piece) => {
  const long = `x${piece.repeat(1_000_000 / piece.length)}x`;
  expect(joinEntries(parseEntries(long)).length).toBeLessThanOrEqual(long.length);
  expect(splitEntry(long).length).toBeGreaterThan(0);
  expect(pastedLogLines(long)).toBe(0);
  expect(classify(long).tier).toBe('core');
  expect(cutFromEntry(long, ['bees'])).toBe(long);
});
