import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ClaimIndex } from './claim-index.ts';
import { readClaim } from './claims/read-claim.ts';
import { groupClaims } from './groups.ts';
import { compareTexts, readPairs } from './testing/pairs.ts';
import { rewordings } from './testing/rewordings.ts';

function group(texts: string[]): { duplicates: string[][]; conflicts: string[][] } {
  const index = new ClaimIndex();
  const noted = texts.map((content, id) => ({
    id,
    content,
    seq: 1,
    trust: 0.5,
    began: '',
    inferred: false,
    junk: undefined,
  }));
  for (const { id, content } of noted) index.add(id, content, readClaim(content));
  const { duplicates, conflicts } = groupClaims({ index, entries: new Map(noted.entries()) });
  return {
    duplicates: duplicates.map((facts) => facts.map(({ content }) => content)),
    conflicts: conflicts.map(({ facts }) => facts.map(({ content }) => content)),
  };
}

const many = (count: number, make: (at: number) => string): string[] =>
  Array.from({ length: count }, (_, at) => make(at));
const name = (at: number): string => `${'BDFGKLMNPR'[at % 10]}a${'bdfgk'[Math.floor(at / 10) % 5]}ox`;

test('800 rewordings among other facts are one group, and their opposite is one conflict', () => {
  const mixed = rewordings().flatMap((text, at) => [text, `Server ${at} listens on port ${8000 + at}`]);
  const { duplicates, conflicts } = group([...mixed, 'User prefers light mode']);
  expect(duplicates.map(({ length }) => length)).toEqual([800]);
  expect(conflicts.map(([, newer]) => newer)).toEqual(['User prefers light mode']);
});

test('a preference that is heard again and again is one group, however each time goes on', () => {
  const places = [
    'on every screen',
    'for reading code',
    'because bright pages hurt',
    'when writing essays',
    'in all apps',
  ];
  const asides = ['', ', as ever', ', to be clear', ', by a wide margin'];
  const texts = places.flatMap((place) => asides.map((aside) => `I prefer dark mode ${place}${aside}`));
  const others = [
    'Tom prefers dark mode on every screen',
    'I prefer dark mode on 2 screens',
    'I prefer dark chocolate',
  ];
  expect(group([...texts, ...others]).duplicates).toEqual([texts]);
  expect(group([texts[0] ?? '', texts[4] ?? '']).duplicates).toEqual([]);
});

test('the oldest of thousands of facts from one template is still compared', () => {
  const people = many(
    2_500,
    (at) => `${name(at)} ${name(Math.floor(at / 50))}son lives in ${name(at * 7)}ville`,
  );
  const found = group([
    ...people,
    'Babox Baboxson lives in Turin',
    'Dabox Baboxson currently lives in Naboxville',
  ]);
  expect(found.conflicts).toEqual([[people[0], 'Babox Baboxson lives in Turin']]);
  expect(found.duplicates).toEqual([[people[1], 'Dabox Baboxson currently lives in Naboxville']]);
});

test.each([
  ['readings', (at: number) => `The greenhouse sensor shows ${at} degrees`],
  ['notes', (at: number) => `Note number ${at} about the project`],
  ['purchases', (at: number) => `The user bought item ${at} for ${at * 3} euros`],
])('a long series of %s is no conflict', (_, make) => {
  expect(group(many(300, make))).toEqual({ duplicates: [], conflicts: [] });
});

test('of many addresses for one person, each is set against the next', () => {
  const homes = many(8, (at) => `Nora lives in ${name(at)}`);
  expect(group(homes).conflicts).toEqual(homes.slice(1).map((home, at) => [homes[at], home]));
});

test('any two texts can be compared, and none conflicts with itself', () => {
  const word = fc.constantFrom(
    ..."not is the 3 pm , . : from to over prefers moved without Nora's 不 是 は ない 는 لا one May lives".split(
      ' ',
    ),
  );
  const text = fc
    .array(fc.oneof(word, word, fc.string({ unit: 'binary', maxLength: 4 })))
    .map((words) => words.join(' '));
  fc.assert(
    fc.property(text, text, (a, b) => {
      expect(compareTexts(a, b).overlap).toBeLessThanOrEqual(1);
      expect(compareTexts(a, a).relation).not.toBe('conflict');
    }),
    { numRuns: 500 },
  );
});

test('a claim that is no longer at hand is still compared, and can be removed', () => {
  const index = new ClaimIndex();
  const add = (id: number, text: string): void => index.add(id, text, readClaim(text));
  add(1, 'Nora lives in Ghent');
  index.trim();
  add(2, 'Nora lives in Turin');
  expect([...index.links.keys()]).toEqual([2, 1]);
  index.trim();
  index.remove(1);
  add(3, 'Nora lives in Ghent');
  expect([...(index.links.get(2)?.keys() ?? [])]).toEqual([3]);
});

test('the index misses no pair that a comparison finds', () => {
  const missed = readPairs('tuning').filter(({ label, a, b }) => {
    const { duplicates, conflicts } = group([a, b]);
    return label !== 'unrelated' && duplicates.length + conflicts.length === 0;
  });
  expect(missed).toEqual([]);
});
