import { expect, it } from 'vitest';
import { mergeFields } from './merge.ts';

const base = { content: 'Nora rows', category: 'general', tags: 'sport, old', keywords: 'boat' };

it('keeps what each side changed', () => {
  const mine = { ...base, content: 'Nora sails', tags: 'sport, mine' };
  const theirs = { ...base, category: 'user_pref', tags: 'sport, old, theirs', keywords: 'oar' };
  expect(mergeFields(base, mine, theirs)).toEqual({
    fields: { content: 'Nora sails', category: 'user_pref', tags: 'sport, theirs, mine', keywords: 'oar' },
    clashes: [],
  });
});

it('names a field that both changed, unless they agree', () => {
  const mine = { ...base, content: 'Nora sails', category: 'tool' };
  expect(mergeFields(base, mine, { ...mine, category: 'project' }).clashes).toEqual(['category']);
  expect(mergeFields(base, mine, { ...base, content: 'Nora swims' }).clashes).toEqual(['content']);
});
