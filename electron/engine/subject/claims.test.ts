import { expect, test } from 'vitest';
import { excerpted, Names, textsAt } from './claims.ts';

test.each([
  [
    'Mara (at Fenwick & Co) does the VAT; send her the Stripe export. Her son is ill. Standup is at 9.',
    ['Mara (at Fenwick & Co) does the VAT', 'send her the Stripe export.', 'Her son is ill.'],
  ],
  ['Mara lives in Ghent. Call her first.', ['Mara lives in Ghent.', 'Call her first.']],
  ['Mara живёт в Генте. Она болеет.', ['Mara живёт в Генте.', 'Она болеет.']],
  ['Mara works with Nora. She is ill.', ['Mara works with Nora.']],
  ['Nora pays Mara. She is ill.', ['Nora pays Mara.']],
  ['Mara rows. Nora said that she is ill.', ['Mara rows.']],
  ['Mara rows. Nora swims. She is ill.', ['Mara rows.']],
  ['Mara rows.\nShe is ill.', ['Mara rows.']],
  ['Mara rows. Help is at hand.', ['Mara rows.']],
])('a pronoun is followed only where it can mean nobody else: %s', (text, theirs) => {
  expect(textsAt(text, new Names(['Mara']).claimsIn(text))).toEqual(theirs);
});

test.each([
  ['Mara is allergic; check her menus.', 'Mara is allergic; check her menus.'],
  ['Mara pays late. Standup is at 9. Mara likes maps.', 'Mara pays late. … Mara likes maps.'],
])('marks a gap in “%s” only where something is left out', (text, shown) => {
  expect(excerpted(text, new Names(['Mara']).claimsIn(text))).toBe(shown);
});
