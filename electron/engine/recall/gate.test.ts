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

describe('a question about one person', () => {
  const village = household({
    relay: 'Hanna ran a charity relay for the animal shelter.',
    radios: 'Emil repairs old radios.',
    sons: 'Emil has two sons.',
    wife: "Ines is Emil's wife.",
    nuts: 'Ines is allergic to walnuts.',
    shop: 'Emil visited the animal market.',
    seat: 'Prefers an aisle seat on long flights.',
    both: 'Hanna borrowed a ladder from Emil.',
  });

  test.each([
    ['Which charity relay did Emil run?', []],
    ['which charity relay did emil run', []],
    ['Why did Emil run for the animal shelter?', []],
    ['Is Hanna allergic to walnuts?', []],
    ['Which charity relay did Priscilla run?', []],
    ['[Emil] Who ran the charity relay for the shelter?', ['relay']],
    ['Which charity relay did Hanna run?', ['relay']],
    ['Who ran the charity relay?', ['relay']],
    ['Whose ladder did Emil lend?', ['both']],
  ])('“%s” recalls %j', (message, keys) => expect(village(message)).toEqual(keys));

  test('may be answered by a fact with no subject, or by one about a relative', () => {
    expect(village('Does Hanna want an aisle seat on long flights?')).toContain('seat');
    expect(village("Is Emil's wife allergic to walnuts?")).toContain('nuts');
  });

  test.each([
    [
      'Ханна пробежала благотворительную эстафету',
      'Эмиль чинит радио',
      'Какую благотворительную эстафету пробежал Эмиль?',
    ],
    ['Hanna corrió una carrera benéfica', 'Emilio repara radios', '¿Qué carrera benéfica corrió Emilio?'],
    ['汉娜参加了慈善接力赛', '埃米尔修理旧收音机', '埃米尔参加了哪个慈善接力赛？'],
    ['Last spring Hanna ran a relay', 'Emil repairs radios', 'Which relay did Emil run last spring?'],
    [
      "The user's daughter Mia plays the violin",
      "The user's son Leo collects stamps",
      'Does Leo play the violin?',
    ],
    ['John adopted a beagle puppy', 'Maria teaches yoga', 'Which beagle puppy did Maria adopt?'],
    ['About Wen: Night nurse in Tartu', 'About Greta: Likes chess', 'Is Greta a night nurse in Tartu?'],
  ])('is not answered by “%s”', (other, own, question) =>
    expect(household({ other, own })(question)).toEqual([]),
  );
});

test('one of several restatements is recalled, and they crowd out nothing', () => {
  const found = household({
    a: 'Invoices are sent on the first of the month',
    b: 'Invoices get sent on the first of each month',
    c: 'On the first of the month invoices are sent',
    d: '[scope:core] The invoices are sent on the first of every month',
    e: 'Invoices are sent out on the first of the month',
    post: 'Invoices go by post, because the client refuses email',
  })('When and how are invoices sent?');
  expect(found).toEqual([expect.stringMatching(/^[a-e]$/), 'post']);
});

test('facts that differ by a negation, a value or a direction are no restatements', () => {
  const found = household({
    yes: 'The ferry takes bicycles',
    no: 'The ferry does not take bicycles',
    two: 'The ferry takes 2 bicycles',
  })('Does the ferry take bicycles?');
  expect(found).toHaveLength(3);
  const moves = household({
    into: 'Priya is moving her savings into the index fund',
    out: 'Priya is moving her savings out of the index fund',
  });
  expect(moves('Where is Priya moving her savings?')).toHaveLength(2);
});

test.each([
  [
    'Language: English. Location: Uruguay. Holds some index funds.',
    'Backups run nightly',
    'Where do I live?',
  ],
  ['**Occupation:** midwife', 'The lift works again', 'What is my job?'],
  ['Timezone: Europe/Oslo. Job: nurse', 'Backups run nightly', 'Where do I work?'],
  ['Name: Sam', 'File name: no spaces', 'What is my name?'],
  ['Location: Tartu', 'About Greta: Location: Oslo', 'Where do I live?'],
  ['About Greta: Location: Oslo', 'Location: Tartu', 'Where does Greta live?'],
  ['Имя: Олег; город: Казань', 'Имя файла без пробелов', 'Как меня зовут?'],
  ['이름: 서윤', '파일 이름에는 공백을 쓰지 않는다', '내 이름이 뭐야?'],
  ['所在地：成都', '备份每晚两点运行', '我住在哪里？'],
  ['网络:代理127.0.0.1:8118可用;内网直连。', '备份每晚两点运行', '代理端口是多少？'],
])('the label in “%s”, and not “%s”, answers “%s”', (field, other, question) => {
  expect(household({ field, other })(question)).toEqual(['field']);
});

test('a label answers only what it stands for', () => {
  const card = household({ card: 'Language: English. Location: Uruguay.' });
  for (const message of ['Where did I park?', 'Where do penguins live?', 'I live for this!'])
    expect(card(message)).toEqual([]);
});
