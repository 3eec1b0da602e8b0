import { expect, test } from 'vitest';
import { dayFromNumber } from '../../../shared/days.ts';
import { readClaim } from './claims/read-claim.ts';
import { readPassing } from './passing.ts';

function read(text: string): string[] | undefined {
  const passing = readPassing(text, readClaim(text).language, '2026-03-10');
  return (
    passing && [
      passing.reason,
      text.slice(passing.span.start, passing.span.end),
      dayFromNumber(passing.lastDay),
    ]
  );
}

test.each([
  ['The concert is on 2026-04-02.', 'date', '2026-04-02', '2026-04-02'],
  ['Report due March 20', 'date', 'March 20', '2026-03-20'],
  ['The deadline is 1 June 2025', 'date', '1 June 2025', '2025-06-01'],
  ['The conference is on Monday, 3 November 2025', 'date', '3 November 2025', '2025-11-03'],
  ['Send the slides by Feb 20', 'date', 'Feb 20', '2026-02-20'],
  ['Away until 5 January', 'date', '5 January', '2026-01-05'],
  ['The contract ends in April 2026', 'date', 'April 2026', '2026-04-30'],
  ['Trip to Oslo from 3 May to 9 May', 'date', '9 May', '2026-05-09'],
  ['Hand-in is due 4/5/2026', 'date', '4/5/2026', '2026-05-04'],
  ['Booked the hall for 12 April 2026', 'date', '12 April 2026', '2026-04-12'],
  ['Zahnarzttermin ist am 14. April 2026', 'date', '14. April 2026', '2026-04-14'],
  ['Отчёт нужно сдать до 15 апреля', 'date', '15 апреля', '2026-04-15'],
  ['报告的截止日期是4月15日', 'date', '4月15日', '2026-04-15'],
  ['The plumber comes tomorrow', 'date', 'tomorrow', '2026-03-11'],
  ['Le plombier vient demain', 'date', 'demain', '2026-03-11'],
  ['Working on the audit until 2027-01-31', 'date', '2027-01-31', '2027-01-31'],
  ['The export is in /tmp/out.csv.', 'temporary', '/tmp/out.csv', '2026-03-12'],
  ['Debugging the login page', 'in_progress', 'Debugging', '2026-03-24'],
  ['正在排查登录问题', 'in_progress', '正在', '2026-03-24'],
  ['Nora is currently reading Dune', 'moment', 'currently', '2026-04-09'],
])('%s holds for a while', (text, ...expected) => expect(read(text)).toEqual(expected));

test.each([
  "Nora's birthday is 3 April",
  'Nora was born on 3 April 1990',
  'Nora est née le 3 avril',
  'Moved to Ghent on 2026-02-01',
  'The meeting on 2 March 2026 went well',
  '2026-03-10: switched the blog to Astro',
  'The new rate applies from 1 April 2026',
  'As of 2026-03-01 the deadline for expenses is the fifth',
  '2026-02-01: deploys must be approved by Tom',
  'Releases will always need a changelog (2026-02-01)',
  'Rule set by Nora on 2026-02-01',
  'Sales for February 2026: 40 orders',
  'Taxes are due by 30 April every year',
  'The log is in reports/2026-04-01.md',
  'Up to 10 may be invited by email',
  'Never keep anything in /tmp/cache',
  'Scratch files live in ~/tmp/work',
  'When asked what is currently playing, ask Spotify',
  'By "tomorrow" she means the next working day',
  'Toma café por la mañana',
  'Nora passed her exam today',
  'Likes debugging more than writing docs',
])('%s lasts', (text) => expect(read(text)).toBeUndefined());
