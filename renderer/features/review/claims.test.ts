import { expect, test } from 'vitest';
import { joinClaims } from './claims.ts';

test.each([
  [
    ['Moves the blog to Astro;', 'It is hosted on Netlify.'],
    'Moves the blog to Astro. It is hosted on Netlify.',
  ],
  [['Mei writes it,', 'and Tomas checks it.'], 'Mei writes it, and Tomas checks it.'],
  [['Mei writes it,'], 'Mei writes it.'],
])('joins %j', (texts, joined) => {
  const claims = texts.map((text) => ({ text, findings: [], matches: [] }));
  expect(joinClaims(claims, ({ text }) => text)).toBe(joined);
});
