import { expect, test } from 'vitest';
import { pinRelativeDays } from './relative-days.ts';

const pinned = (text: string): string => pinRelativeDays(text, '2027-02-28').text;

test.each([
  ['Nora flies tomorrow.', 'Nora flies tomorrow (2027-03-01).'],
  [
    'Yesterday it rained, tonight it snows',
    'Yesterday (2027-02-27) it rained, tonight (2027-02-28) it snows',
  ],
  ['Due the day after tomorrow', 'Due the day after tomorrow (2027-03-02)'],
  ["Nora's talk is in today's slot", "Nora's talk is in today's (2027-02-28) slot"],
  [
    'Маша приехала позавчера, уедет завтра',
    'Маша приехала позавчера (2027-02-26), уедет завтра (2027-03-01)',
  ],
])('pins %j, once', (text, expected) => {
  expect(pinned(text)).toBe(expected);
  expect(pinned(expected)).toBe(expected);
});

test.each([
  'Her favourite song is "Yesterday"',
  'Run `date -d tomorrow` to check',
  'See https://example.invalid/?day=today and notes/today.md',
  'Nora reads USA Today',
  'The launch is tomorrow, 1 March',
  'The launch is tomorrow, Monday, March 1',
  'Завтрак в восемь',
])('leaves %j alone', (text) => expect(pinned(text)).toBe(text));
