import { expect, test } from 'vitest';
import { dayFromNumber, dayNumber } from '../../../../shared/days.ts';
import { barHeights, monthTicks, sliderRange } from './scale.ts';

const range = (first: string, last: string): { first: number; last: number } => ({
  first: dayNumber(first),
  last: dayNumber(last),
});

test('a birthday decades ago does not squash the slider', () => {
  const activity = [
    { day: '1985-03-04', count: 1 },
    { day: '2026-02-01', count: 40 },
    { day: '2026-08-01', count: 40 },
  ];
  expect(dayFromNumber(sliderRange(activity, '2026-10-01').first)).toBe('2026-01-31');
});

test('an empty store still has days to slide over', () => {
  expect(sliderRange([], '2026-10-15')).toEqual(range('2026-10-01', '2026-10-15'));
});

test('bars cover the first and last day and nothing outside', () => {
  const days = { '2025-12-31': 99, '2026-01-01': 1, '2026-01-09': 2, '2026-01-10': 2, '2026-01-11': 99 };
  const activity = Object.entries(days).map(([day, count]) => ({ day, count }));
  expect(barHeights(activity, range('2026-01-01', '2026-01-10'), 5)).toEqual([0.5, 0, 0, 0, 1]);
});

test('ticks thin out to whole years', () => {
  expect(monthTicks(range('2026-01-15', '2026-03-02'), 8)).toEqual(['2026-02-01', '2026-03-01']);
  expect(monthTicks(range('2023-05-01', '2026-03-02'), 3)).toEqual([
    '2024-01-01',
    '2025-01-01',
    '2026-01-01',
  ]);
});
