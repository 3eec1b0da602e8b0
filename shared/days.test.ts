import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dayFromNumber, dayNumber, isDay, localDay, parseTimestamp, toTimestamp } from './days.ts';

test('timestamps and days are read as the runtime reads them, before 1970 too', () => {
  const moments = fc.date({ min: new Date('1900-01-01'), max: new Date('2200-01-01'), noInvalidDate: true });
  const property = fc.property(moments, (moment) => {
    const day = moment.toISOString().slice(0, 10);
    expect(parseTimestamp(toTimestamp(moment)).getTime()).toBe(Math.floor(moment.getTime() / 1_000) * 1_000);
    expect([localDay(moment, 'UTC'), dayFromNumber(dayNumber(day))]).toEqual([day, day]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('what is no day or time stays so when it is asked again', () => {
  for (const _ of ['first', 'again']) {
    expect(['2025-02-30', '2025-13-01', 'soon'].filter(isDay)).toEqual([]);
    for (const text of ['2025-13-01 10:00:00', '2025-01-01 25:00:00', ''])
      expect(parseTimestamp(text).getTime()).toBeNaN();
  }
});
