import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FUZZ_SCALE } from '../../testing/fuzz-scale.ts';
import { TRACE_LIMITS } from './limits.ts';
import { Matcher, soughtForm } from './matcher.ts';
import { Archive } from './read-archive.ts';
import { searchBytes, slices } from './read-bytes.ts';
import { attempt } from './reading.ts';
import { Finder } from './redact/finder.ts';
import { zipOf } from './testing/zip.ts';

const runs = { seed: 6, numRuns: 400 * FUZZ_SCALE };

const PIECES = [
  'a',
  'B',
  'n',
  'u',
  '00e9',
  '7',
  'é',
  'ß',
  'Ж',
  '青',
  '한',
  'م',
  '🦔',
  ' ',
  '\n',
  '\\',
  '"',
  '/',
  '.',
  '\u200b',
];
const unit = fc.oneof(
  { weight: 8, arbitrary: fc.constantFrom(...PIECES) },
  fc.string({ unit: 'grapheme', maxLength: 1 }),
);
const noise = fc.string({ unit, maxLength: 30 });
const sought = fc.string({ unit, minLength: 1, maxLength: 12 }).filter((text) => soughtForm(text) !== '');
const chunkSize = fc.integer({ min: 1, max: 40 });

/** As Python's json.dumps does by default. */
const asciiJson = (text: string): string =>
  JSON.stringify(text).replace(/[^ -~]/g, (half) => `\\u${half.charCodeAt(0).toString(16).padStart(4, '0')}`);
const layers = fc.array(
  fc.constantFrom(asciiJson, (text: string) => JSON.stringify(text)),
  { maxLength: 4 },
);

const holds = async (text: string, size: number, matcher: Matcher): Promise<boolean> =>
  (await searchBytes(slices(Buffer.from(text), size), matcher)).found !== undefined;

it('finds a planted text in any case, spacing and nesting of JSON, wherever chunks end', () =>
  fc.assert(
    fc.asyncProperty(sought, noise, noise, layers, chunkSize, async (text, before, after, wraps, size) => {
      const copy = text.replace(/[a-zéж]/g, (letter) => letter.toUpperCase()).replaceAll(' ', ' \r\n\t');
      const stored = wraps.reduce((inner, wrap) => wrap(inner), before + copy + after);
      expect(await holds(stored, size, new Matcher([text]))).toBe(true);
    }),
    runs,
  ));

it('finds a text that lies between binary bytes', () =>
  fc.assert(
    fc.asyncProperty(sought, fc.uint8Array(), fc.uint8Array(), async (text, before, after) => {
      const edge = Buffer.from([0, 0xf8]);
      const bytes = Buffer.concat([edge, before, edge, Buffer.from(text), edge.subarray(1), after]);
      expect(await searchBytes([bytes], new Matcher([text]))).toEqual({ found: 'held' });
    }),
    runs,
  ));

it('answers the same in chunks as on the whole, found or not', () =>
  fc.assert(
    fc.asyncProperty(
      fc.string({ unit, maxLength: 3 }),
      noise,
      layers,
      chunkSize,
      async (text, other, wraps, size) => {
        const stored = wraps.reduce((inner, wrap) => wrap(inner), other);
        // An escape can spell half of a pair, which is no text and has no bytes to compare.
        const matcher = new Matcher([text.replaceAll('\ufffd', '')]);
        expect(await holds(stored, size, matcher)).toBe(matcher.test(stored));
      },
    ),
    runs,
  ));

it('sifts out no match, however its escapes and characters are tangled', () => {
  const pieces = [
    '\\',
    '\\',
    'n',
    'u',
    'x',
    'U',
    'e',
    'f',
    'i',
    '5c',
    '00',
    '6e',
    'e9',
    'u00',
    'ud835',
    'udc1e',
  ];
  const tangle = (maxLength: number): fc.Arbitrary<string> =>
    fc.string({ unit: fc.constantFrom(...pieces, ...'é ﬁ𝐞한¨\u0301\0\n";'), minLength: 1, maxLength });
  return fc.assert(
    fc.asyncProperty(
      fc.array(tangle(3), { minLength: 1, maxLength: 2 }),
      tangle(30),
      layers,
      async (texts, other, wraps) => {
        const stored = `z${wraps.reduce((inner, wrap) => wrap(inner), other)}z`;
        const matcher = new Matcher(texts);
        expect(await holds(stored, 1000, matcher)).toBe(matcher.test(stored));
      },
    ),
    runs,
  );
});

it('answers the same for many texts at once as for each alone', () =>
  fc.assert(
    fc.property(
      fc.array(sought, { minLength: 15, maxLength: 30 }),
      noise,
      fc.nat(60),
      (texts, other, pick) => {
        const text = other + (texts[pick] ?? '');
        expect(new Matcher(texts).test(text)).toBe(texts.some((one) => new Matcher([one]).test(text)));
      },
    ),
    runs,
  ));

it('gives spans that are in order and each hold a match', () =>
  fc.assert(
    fc.property(sought, noise, noise, (text, before, after) => {
      const [matcher, whole] = [new Matcher([text]), before + text + after];
      const spans = matcher.locate(whole);
      expect(spans.length).toBeGreaterThan(0);
      for (const [at, { start, end }] of spans.entries()) {
        expect(start).toBeGreaterThan(spans[at - 1]?.end ?? -1);
        expect(matcher.test(whole.slice(start, end))).toBe(true);
      }
    }),
    runs,
  ));

it('never calls an archive clean that was cut short', () => {
  const inner = `${'Nothing of note. '.repeat(20)}Locker word is quillfen`;
  const texts = ['quillfen'];
  const search = {
    texts,
    matcher: new Matcher(texts),
    finder: new Finder(texts),
    limits: TRACE_LIMITS,
    onRead() {},
  };
  const [zip, gzip] = [zipOf({ 'a.txt': 'tea', 'b.gz': gzipSync(inner) }), gzipSync(inner)];
  return fc.assert(
    fc.asyncProperty(fc.nat(), async (cut) => {
      const outcomes = [
        await attempt(() => new Archive(search).readZip(zip.subarray(0, cut % zip.length))),
        await attempt(() =>
          new Archive(search).readGzip('a.gz', [gzip.subarray(0, 2 + (cut % (gzip.length - 2)))]),
        ),
      ];
      for (const { found, why } of outcomes) expect(found ?? why).toBeDefined();
    }),
    runs,
  );
});
