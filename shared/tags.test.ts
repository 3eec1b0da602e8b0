import { expect, it } from 'vitest';
import { cleanKeywords, composeTags, parseTags, replaceLabels } from './tags.ts';

it('splits stored tags at the last keywords line', () => {
  expect(parseTags('home, keywords: no')).toEqual({ tags: 'home, keywords: no', keywords: [] });
  expect(parseTags('keywords: a, b')).toEqual({ tags: '', keywords: ['a', 'b'] });
  expect(parseTags('x\nkeywords: a\nkeywords: b')).toEqual({ tags: 'x\nkeywords: a', keywords: ['b'] });
});

it('keeps the first twelve distinct keywords of a sensible length', () => {
  expect(cleanKeywords([' Straße ;', 'STRASSE', '', 'x'.repeat(41), 'a \n b'])).toEqual(['Straße', 'a b']);
  expect(cleanKeywords([...'abcdefghijklmn'])).toEqual([...'abcdefghijkl']);
});

it('trims tags only at their ends, and cuts off keywords inside them', () => {
  expect(composeTags(' a , b\nkeywords: c', ['d'])).toBe('a , b\nkeywords: d');
  expect([composeTags('', ['d']), composeTags('a'), composeTags()]).toEqual(['keywords: d', 'a', '']);
});

it('replaces tags and keywords independently', () => {
  expect(replaceLabels('a\nkeywords: k', { tags: 'b' })).toBe('b\nkeywords: k');
  expect(replaceLabels('a\nkeywords: k', { keywords: [] })).toBe('a');
});
