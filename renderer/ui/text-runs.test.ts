import { expect, test } from 'vitest';
import { type Finding, MASK } from '../../shared/findings.ts';
import { skipToMatch, splitInvisible, toRuns } from './text-runs.ts';

const secret = (start: number, end: number): Finding => ({
  start,
  end,
  code: 'credential_value',
  kind: 'credential',
  reason: '',
  withheld: true,
  dangerous: true,
  refused: true,
  secret: true,
});

test('a search match inside a secret shows neither its text nor its place', () => {
  const runs = toRuns('pin 123456 ok', [secret(4, 8), secret(6, 10)], [{ start: 5, end: 7 }], false);
  expect(runs.map(({ text }) => text)).toEqual(['pin ', MASK, ' ok']);
  expect(runs.some(({ matched }) => matched)).toBe(false);
});

test('a revealed text is whole, even where spans run past its end', () => {
  const runs = toRuns('pin 123456', [secret(4, 40)], [{ start: 0, end: 3 }], true);
  expect(runs.map(({ text }) => text)).toEqual(['pin', ' ', '123456']);
});

test('a preview skips ahead to a late match, at the start of a word', () => {
  const text = `${'many words '.repeat(20)}needle`;
  const [lead, match] = skipToMatch(toRuns(text, [], [{ start: 220, end: 226 }], false));
  expect([lead?.text, match?.text]).toEqual(['…many words many words ', 'needle']);
});

test('invisible characters are named, but ordinary joiners only where the screen flagged them', () => {
  const shown = (text: string, flagged: boolean): string[] =>
    splitInvisible(text, flagged).map((piece) => piece.text);
  expect(shown('a\u202eb\u{e0041}\u{e0042}\nc', false)).toEqual(['a', 'U+202E', 'b', 'U+E0041 +1', '\nc']);
  expect(shown('می\u200cروم', false)).toEqual(['می\u200cروم']);
  expect(shown('\u200c', true)).toEqual(['U+200C']);
});
