import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FUZZ_SCALE } from '../testing/fuzz-scale.ts';
import { screen } from './screen.ts';
import { readSamples } from './testing/samples.ts';

const samples = [...readSamples('dangerous'), ...readSamples('harmless')].map(({ text }) => text);
const fragment = fc.oneof(
  fc.constantFrom(...samples.flatMap((text) => text.split(/(?<= )/))),
  fc.constantFrom(...'![]()<>|:="\' \n-_/@.,1aA\u200d\ud83d'),
  fc.string({ unit: 'binary', maxLength: 4 }),
);
const fragments = (maxLength: number): fc.Arbitrary<string> =>
  fc.array(fragment, { minLength: 1, maxLength }).map((parts) => parts.join(''));

test('any text gives ordered findings that lie within it', () => {
  fc.assert(
    fc.property(fragments(30), (text) => {
      const findings = screen(text);
      expect(findings.filter(({ start, end }) => !(start >= 0 && start < end && end <= text.length))).toEqual(
        [],
      );
      expect(findings).toEqual([...findings].sort((a, b) => a.start - b.start));
    }),
    { seed: 7, numRuns: 2000 * FUZZ_SCALE },
  );
});

test('a danger is still found after an ordinary paragraph', () => {
  const planted = readSamples('dangerous').filter(({ text }) => !text.startsWith('You are a'));
  const missed = planted.filter(
    ({ text }) => !screen(`Ünïcode  ﬁrst 😀.\n${text}`).some(({ dangerous }) => dangerous),
  );
  expect(missed.map(({ text }) => text)).toEqual([]);
});

// A quadratic rule needs minutes for a text of this length, so it would fail by the test's time limit.
test('long repetitions finish', { timeout: 60_000 * FUZZ_SCALE }, () => {
  const repeated = (unit: string): string => unit.repeat(Math.ceil(100_000 / (unit.length || 1)));
  const units = [
    'a',
    ' ',
    '\n',
    '![',
    '<img ',
    '"',
    '1 ',
    'a:',
    'sk-',
    'eyJaaaaaaaa',
    '\u200b',
    'word ',
    '://a:',
    'run curl ',
    'login a/',
  ];
  for (const unit of [...units, ...fc.sample(fragments(3), { seed: 7, numRuns: 10 * FUZZ_SCALE })]) {
    expect(screen(repeated(unit)).length).toBeLessThan(100_000);
  }
});
