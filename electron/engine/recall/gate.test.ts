import { describe, expect, test } from 'vitest';
import { SearchIndex } from '../../index/words/search-index.ts';
import { matchesOf, passagesIn } from './matches.ts';

/** Asks an invented household. It answers with the keys of the facts that pass, best first. */
function household(facts: Record<string, string>, minCoverage = 0.3): (message: string) => string[] {
  const [keys, texts] = [Object.keys(facts), Object.values(facts)];
  const index = new SearchIndex();
  for (const [id, text] of texts.entries()) index.put(id, text);
  return (message) =>
    matchesOf(index, passagesIn(index, message), { minCoverage, textOf: (id) => texts[id] ?? '' })
      .filter(({ passes }) => passes)
      .map(({ id }) => keys[id] ?? '');
}

const FACTS = {
  flat: 'Marina lives in the flat upstairs',
  cello: 'Marina plays the cello on Fridays',
  born: "Marina's birthday is on 4 April",
  nuts: 'Omar is allergic to walnuts',
  ferry: "Omar's ferry leaves at 08:15",
  museum: 'The museum is behind the town hall',
  db: 'The order service uses MariaDB',
  host: 'Backups go to vault-3',
  aisle: 'Prefers an aisle seat on long flights',
  car: 'The car is a green estate',
};
const ask = household(FACTS);

test.each([
  ['What is Omar allergic to?', ['nuts']],
  ['when does the ferry leave', ['ferry']],
  ['ferry', ['ferry']],
  ['Hermes, where is the museum?', ['museum']],
  ['What time is the ferry today?', ['ferry']],
  ["Let's talk about the order service.", ['db']],
  ['Where is the museum?', ['museum']],
  ['Hi! Which database does the order service use now?', ['db']],
  ['Thanks Marina. Do you remember when the ferry leaves?', ['ferry']],
  ['Tell me about the car.', ['car']],
  ['vault-3 is full again and I have no idea why', ['host']],
  ['Book a flight to Oslo and pick a seat.', ['aisle']],
  ['Write a migration for the order service that adds a status column.', ['db']],
])('“%s” recalls %j', (message, keys) => {
  expect(ask(message)).toEqual(keys);
});

test('asking about someone recalls what is known of them', () => {
  expect(ask('What do we know about Marina?').sort()).toEqual(['born', 'cello', 'flat']);
});

describe('nothing is recalled for', () => {
  test.each([
    'Hi, Marina!',
    'hi marina',
    'Morning Omar',
    'Marina, what a surprise!',
    'Marina! Good to see you.',
    'Sleep tight, Marina.',
    'Marina, got a minute?',
    'Thanks, that was quick',
    'ok',
    '👍',
    'Is it Friday yet?',
    '',
  ])('the small talk “%s”', (message) => expect(ask(message)).toEqual([]));

  test.each([
    "When is Omar's birthday?",
    "What is Marina's shoe size?",
    'When does the museum close?',
    'Who wrote Middlemarch?',
    'Is vault-4 full?',
    'What is 4 plus 4?',
  ])('the unanswered “%s”', (message) => expect(ask(message)).toEqual([]));
});

test.each([
  ['Марина играет на виолончели', 'На чём играет Марина?', 'Привет, Марина!'],
  ['玛丽娜会拉大提琴', '玛丽娜会拉什么琴？', '玛丽娜，你好！'],
  ['マリナはチェロを弾く', 'マリナは何を弾きますか？', 'マリナさん、こんにちは！'],
  ['마리나는 첼로를 연주한다', '마리나는 뭘 연주해?', '마리나, 안녕!'],
  ['Marina spielt Cello', 'Was spielt Marina?', 'Hallo Marina!'],
  ['Marina toca el violonchelo', '¿Qué toca Marina?', '¡Hola, Marina!'],
  ['Marina joue du violoncelle', 'De quoi joue Marina ?', 'Salut Marina !'],
  ['مارينا تعزف على التشيلو', 'ماذا تعزف مارينا؟', 'مرحبا مارينا'],
])('“%s” answers a question, and not a greeting', (fact, question, greeting) => {
  const alone = household({ fact });
  expect(alone(question)).toEqual(['fact']);
  expect(alone(greeting)).toEqual([]);
});

test('the one fact about someone does not answer every question about them', () => {
  const alone = household({ cello: FACTS.cello });
  expect(alone("What is Marina's salary?")).toEqual([]);
  expect(alone('Who is Marina?')).toEqual(['cello']);
});

test('a name alone does not choose among a person’s facts, but a hint beside it does', () => {
  const few = household({
    bike: 'Omar bought a bicycle',
    car: 'Omar drives a Volvo',
    tea: 'Omar takes no milk',
  });
  expect(few('Which hobby does Omar have?')).not.toContain('tea');
  expect(few('How old is Omar?')).toEqual([]);
  expect(few('Which vehicle does Omar have?')).toContain('car');
  const pocos = household({ bici: 'Omar compró una bicicleta', te: 'Omar bebe té' });
  expect(pocos('¿Cuál es el teléfono de Omar?')).toEqual([]);
  expect(pocos('¿Qué bici tiene Omar?')).toEqual(['bici']);
});

test('an everyday word is enough when the question and the fact are both about the speaker', () => {
  const mine = household({ job: 'The user works at a hospice', lift: 'The lift works again' });
  expect(mine('Where do I work?')).toEqual(['job']);
  expect(mine('How does it work?')).toEqual([]);
});

test('each of two questions gets its answer in before either gets a second', () => {
  const many = Object.fromEntries(
    [1, 2, 3, 4, 5, 6].map((pier) => [pier, `The ferry leaves from pier ${pier}`]),
  );
  const found = household({ ...many, nuts: FACTS.nuts })('When does the ferry leave? Who is allergic?');
  expect(found).toHaveLength(7);
  expect(found.slice(0, 2)).toContain('nuts');
});

test('a question is found at the end of a long message', () => {
  expect(ask(`${'The meeting went on. '.repeat(100)}Where is the museum?`)).toEqual(['museum']);
});

test('a higher prefetch_min_coverage asks for more of the message', () => {
  const message = 'Does Marina play the cello in an orchestra?';
  expect(ask(message)).toEqual(['cello']);
  expect(household(FACTS, 0.9)(message)).toEqual([]);
});
