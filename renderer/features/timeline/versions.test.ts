import { expect, test } from 'vitest';
import { dayFromNumber, dayNumber } from '../../../shared/days.ts';
import type { Version } from '../../../shared/facts.ts';
import { stretchesOf } from './versions.ts';

function drawn(fields: Partial<Version>): string[] {
  const version = {
    status: 'changed',
    validFrom: null,
    validTo: null,
    validToExact: true,
    recordedOn: '2026-03-10',
    closedAt: null,
    ...fields,
  } as Version;
  const day = (days: number): string => dayFromNumber(days).slice(5);
  return stretchesOf(version, dayNumber('2026-01-01'), '2026-12-01').map(
    ({ kind, from, to }) => `${kind} ${day(from)} ${day(to)}`,
  );
}

test('known time is solid through today', () => {
  expect(drawn({ status: 'current', validFrom: '2026-02-01' })).toEqual(['known 02-01 12-02']);
});

test('with an unknown start and an inexact end, only the day of recording is solid', () => {
  expect(drawn({ validTo: '2026-06-01', validToExact: false })).toEqual([
    'unknown-start 01-01 03-10',
    'known 03-10 03-11',
    'unknown-end 03-11 06-01',
  ]);
});

test('nothing is solid when it had ended before it was recorded', () => {
  expect(drawn({ validTo: '2026-02-01' })).toEqual(['unknown-start 01-01 02-01']);
});

test('a corrected wording never held, and shows only how long it was believed', () => {
  expect(drawn({ status: 'corrected', validFrom: '2026-02-01', closedAt: '2026-04-01 10:00:00' })).toEqual([
    'wrong 03-10 04-02',
  ]);
});
