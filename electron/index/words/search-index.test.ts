import { describe, expect, test } from 'vitest';
import { SearchIndex, type SearchOptions } from './search-index.ts';
import { EXAMPLES, TEXTS } from './testing/examples.ts';

const TYPING = { prefix: true, typos: true };

function indexOf(texts: string[]): SearchIndex {
  const index = new SearchIndex();
  for (const [id, text] of texts.entries()) index.put(id, text);
  return index;
}

const find = (texts: string[], query: string, options?: SearchOptions): (string | undefined)[] =>
  indexOf(texts)
    .search(query, options)
    .map(({ id }) => texts[id]);

const marked = (text: string, query: string, options?: SearchOptions): string[] =>
  indexOf([text])
    .highlighter(
      query,
      options,
    )(text)
    .map(({ start, end }) => text.slice(start, end));

describe.each(Object.entries(EXAMPLES))('%s', (_, pairs) => {
  test.each(pairs)('%s finds “%s”', (query, text) => {
    expect(find(TEXTS, query)[0]).toBe(text);
    expect(find(TEXTS, query, TYPING)[0]).toBe(text);
    expect(find([text], query)).toEqual([text]);
    expect(marked(text, query)).not.toEqual([]);
  });
});

test('a compound is found by its pieces, and the pieces by the compound', () => {
  const texts = ['Die Haustür ist blau', 'Die Tür am Haus klemmt', 'Der Garten ist groß'];
  expect(find(texts, 'Haustür')).toEqual([texts[0], texts[1]]);
  expect(find(texts, 'die Tür am Haus')).toEqual([texts[1], texts[0]]);
});

test.each([
  ['comprar', 'Ana compró zapatos'],
  ['manger', 'Paul a mangé tard'],
  ['comer', 'Rui comeu cedo'],
  ['Kinder', 'Kind schläft'],
])('%s finds “%s”, which barely shows its language, among English texts', (query, text) => {
  expect(find(['The kettle is in the hall', 'We have a dog', text], query)).toEqual([text]);
});

test('an identifier is not its neighbour', () => {
  const texts = ['build-07 runs C++ at 09:30', 'build-08 runs C at 10:30', 'build-070 runs C# at 09:00'];
  for (const query of ['build-07', 'C++', '09:30']) expect(find(texts, query)).toEqual([texts[0]]);
  expect(find(texts, 'C#')).toEqual([texts[2]]);
});

test.each([
  ['10.0.0.5', 'It listens on 10.0.0.5:8080', 'It listens on 10.0.5.0:8080'],
  ['10:00', 'Open 09:30-10:00', 'Open 09:00-10:30'],
  ['2.7.1', 'Pinned to v2.7.1', 'Pinned to v2.1.7'],
  ['v2.7.1', 'Pinned to 2.7.1', 'Pinned to 2.1.7'],
  ['invoice', 'Call sendInvoiceMail first', 'Call sendMail first'],
  ['nodejs', 'We use Node.js', 'We use a node'],
])('%s is found in “%s”', (query, text, other) => {
  expect(find([text, other], query)).toEqual([text]);
});

test('thousands of matches come best first, and of equals the higher id', () => {
  const index = indexOf(Array.from({ length: 5_000 }, () => 'kettle'));
  index.put(7, 'kettle');
  const hits = index.search('kettle', { boost: (id) => (id % 3 === 0 ? 1 : 0.5 + (id % 5) / 1e6) });
  expect(hits).toHaveLength(5_000);
  expect(hits).toEqual([...hits].sort((a, b) => b.score - a.score || b.id - a.id));
});

test('a word is not found inside another, nor by the rules of another language', () => {
  expect(find(['The category is wrong', 'Take care of the carpet'], 'cat car')).toEqual([]);
});

test.each(['', '   ', '"', '*', '(((', 'NEAR(a b)', '-', '\ud83d'])(
  '%j finds nothing, and is no error',
  (query) => {
    expect(find(['The kettle is new'], query, TYPING)).toEqual([]);
  },
);

describe('while typing', () => {
  const texts = [
    'The dishwasher needs salt',
    'The dish rack is broken',
    'Salt is in the cupboard',
    '洗碗机需要加盐',
    '학교는 가깝다',
  ];

  test('the last word may be unfinished, until a space ends it', () => {
    expect(find(texts, 'cupb', { prefix: true })).toEqual([texts[2]]);
    expect(find(texts, 'cupb ', { prefix: true })).toEqual([]);
    expect(find(texts, 'cupb')).toEqual([]);
    expect(find(texts, '洗碗', TYPING)).toEqual([texts[3]]);
    expect(find(texts, '학ㄱ', TYPING)).toEqual([texts[4]]);
  });

  test('the whole word comes before a longer one', () => {
    expect(find(texts, 'dish', TYPING)).toEqual([texts[1], texts[0]]);
  });

  test('more words narrow the list, unless they are a question', () => {
    expect(find(texts, 'salt dishw', TYPING)).toEqual([texts[0]]);
    expect(find(texts, 'where is the salt rack?', TYPING)).toHaveLength(3);
  });

  test.each(['cupbaord', 'cupbord', 'cupboaard', 'cupbiard', 'kupbaord'])('%s is a slip', (typed) => {
    expect(find(texts, typed, TYPING)).toEqual([texts[2]]);
    expect(find(texts, typed)).toEqual([]);
  });

  test('nothing is guessed for a word that is there, a short one or a number', () => {
    expect(find(['The salt is here', 'The malt is there'], 'salt', TYPING)).toEqual(['The salt is here']);
    expect(find(['The cat sleeps'], 'cot', TYPING)).toEqual([]);
    expect(find(['Room 4012'], '4013', TYPING)).toEqual([]);
  });
});

describe('ranking', () => {
  test('more of the query beats less, and a rare word a common one', () => {
    const texts = ['Nora likes tea', 'Nora likes ferries', 'Nora likes jazz', 'Omar takes the ferry'];
    expect(find(texts, 'Nora ferry').slice(0, 2)).toEqual([texts[1], texts[3]]);
  });

  test('the boost and the filter apply before the limit', () => {
    const index = indexOf(Array.from({ length: 500 }, (_, at) => `Ferry number ${at}`));
    const options = { limit: 2, boost: (id: number) => 1 / (1 + id), accept: (id: number) => id !== 1 };
    expect(index.search('ferry', options).map(({ id }) => id)).toEqual([0, 2]);
  });

  test('the same query sees a text that came since', () => {
    const index = indexOf(['The kettle is new']);
    expect(index.search('toasters')).toEqual([]);
    index.put(1, 'The toaster is old');
    expect(index.search('toasters')).toMatchObject([{ id: 1 }]);
  });

  test('a word that was looked for while typing sees a text that came since', () => {
    const index = indexOf(['The kettle is new']);
    for (const typed of ['toasters o', 'toasters ol']) expect(index.search(typed, TYPING)).toEqual([]);
    index.put(1, 'The toaster is old');
    expect(index.search('toasters old', TYPING)).toMatchObject([{ id: 1 }]);
  });

  test('a search that fails half way leaves the next one sound', () => {
    const index = indexOf(['Ferry one', 'Ferry two', 'Ferry three']);
    const before = index.search('ferry');
    expect(() => index.search('ferry', { accept: () => JSON.parse('') })).toThrow();
    expect(index.search('ferry')).toEqual(before);
  });

  test('Chinese is still found once the index has compacted', () => {
    const index = indexOf(['我住在杭州', '猫']);
    for (let round = 0; round < 2_500; round++) index.put(2, `number ${round}`);
    expect(['杭州', '猫'].map((query) => index.search(query)[0]?.id)).toEqual([0, 1]);
  });

  test('replaced and removed texts are gone, also once the index has compacted', () => {
    const index = indexOf(['The kettle is new', 'The toaster is old']);
    for (let round = 0; round < 2_500; round++) index.put(0, `The blender is number ${round}`);
    index.remove(1);
    expect(index.size).toBe(1);
    expect(index.search('kettle toaster 2498')).toEqual([]);
    expect(index.search('blender 2499')).toMatchObject([{ id: 0 }]);
  });
});

test.each([
  ['We bought two sofas', 'buy sofa', ['bought', 'sofas']],
  ['😀 Café Müller', 'cafe mueller', ['Café', 'Müller']],
  ['Cafe\u0301 au lait', 'café', ['Cafe\u0301']],
  ['𠮷田去圖書館還書', '图书馆', ['圖書館']],
  ['講座の申し込みは金曜まで', '申込', ['申し込']],
  ['Die Tür am Haus', 'Haustür', ['Tür', 'Haus']],
  ['build-07 runs C++ at 09:30', 'c++ 9:30', ['C++', '09:30']],
  ['The cat is in the hall', 'the cat', ['cat']],
])('in “%s”, %s is highlighted', (text, query, words) => {
  expect(marked(text, query)).toEqual(words);
});

test('a prefix and a slip highlight the word that was meant', () => {
  expect(marked('Salt is in the cupboard', 'slat cupb', TYPING)).toEqual(['Salt', 'cupboard']);
});
