import fc from 'fast-check';
import { expect, test } from 'vitest';
import { groupClaims } from './groups.ts';
import { indexOf } from './testing/indexes.ts';
import { compareTexts, readPairs } from './testing/pairs.ts';
import { rewordings } from './testing/rewordings.ts';

async function group(texts: string[]): Promise<{ duplicates: string[][]; conflicts: string[][] }> {
  const { duplicates, conflicts } = groupClaims((await indexOf(texts)).reviewed);
  const textsOf = (facts: { id: number }[]): string[] => facts.map(({ id }) => texts[id] ?? '');
  return { duplicates: duplicates.map(textsOf), conflicts: conflicts.map(({ facts }) => textsOf(facts)) };
}

const many = (count: number, make: (at: number) => string): string[] =>
  Array.from({ length: count }, (_, at) => make(at));
const name = (at: number): string => `${'BDFGKLMNPR'[at % 10]}a${'bdfgk'[Math.floor(at / 10) % 5]}ox`;

test('800 rewordings among other facts are one group, and their opposite is one conflict', async () => {
  const mixed = rewordings().flatMap((text, at) => [text, `Server ${at} listens on port ${8000 + at}`]);
  const { duplicates, conflicts } = await group([...mixed, 'User prefers light mode']);
  expect(duplicates.map(({ length }) => length)).toEqual([800]);
  expect(conflicts.map(([, newer]) => newer)).toEqual(['User prefers light mode']);
});

test('a preference that is heard again and again is one group, however each time goes on', async () => {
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
  expect((await group([...texts, ...others])).duplicates).toEqual([texts]);
  expect((await group([texts[0] ?? '', texts[4] ?? ''])).duplicates).toEqual([]);
});

test('the oldest of thousands of facts from one template is still compared', async () => {
  const people = many(
    2_500,
    (at) => `${name(at)} ${name(Math.floor(at / 50))}son lives in ${name(at * 7)}ville`,
  );
  const found = await group([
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
])('a long series of %s is no conflict', async (_, make) => {
  expect(await group(many(300, make))).toEqual({ duplicates: [], conflicts: [] });
});

test('of many addresses for one person, each is set against the next', async () => {
  const homes = many(8, (at) => `Nora lives in ${name(at)}`);
  expect((await group(homes)).conflicts).toEqual(homes.slice(1).map((home, at) => [homes[at], home]));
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

test('the index misses no pair that a comparison finds', async () => {
  const missed = [];
  for (const pair of readPairs('tuning').filter(({ label }) => label !== 'unrelated')) {
    const { duplicates, conflicts } = await group([pair.a, pair.b]);
    if (duplicates.length + conflicts.length === 0) missed.push(pair);
  }
  expect(missed).toEqual([]);
});
