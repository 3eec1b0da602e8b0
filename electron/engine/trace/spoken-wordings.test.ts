import { expect, test } from 'vitest';
import { TalkingHome } from '../consolidation/testing/home.ts';

const SAID = 'I am allergic to penicillin, so keep that in mind.';
const ANSWERED = 'Understood: no penicillin for you.';

async function taught(contents: Parameters<typeof TalkingHome.with>[0]) {
  const home = await TalkingHome.with(contents);
  const chat = { id: 'doctor' };
  home.say(`${SAID} I row on Sundays.`, 100, chat);
  home.say(`${ANSWERED} Enjoy the river.`, 100, chat, { role: 'assistant' });
  home.say('Who discovered it?', 99, chat);
  home.say('Fleming found penicillin in 1928.', 99, chat, { role: 'assistant' });
  home.say('My sister is allergic to cats.', 50);
  const [{ ref = '' } = {}] = (await home.call('memory.page', { ...home.named, query: {} })).rows;
  const find = (except: string[] = []) => home.call('trace.find', { ...home.named, refs: [ref], except });
  return find;
}

test.each([{ notes: ['Is allergic to penicillin'] }, { facts: ['User has an allergy to penicillin'] }])(
  'forgetting %j traces the sentence that taught it and the answer, and no other talk',
  async (contents) => {
    const find = await taught(contents);
    expect((await find()).sentences?.map(({ text }) => text)).toEqual([SAID, ANSWERED]);
  },
);

test('a sentence can be taken out of the trace', async () => {
  const find = await taught({ notes: ['Is allergic to penicillin'] });
  expect((await find([SAID])).sentences?.map(({ text }) => text)).toEqual([ANSWERED]);
  const isInChats = async (except: string[]) =>
    (await find(except)).places.some(({ kind, state }) => kind === 'transcripts' && state === 'found');
  expect([await isInChats([SAID]), await isInChats([SAID, ANSWERED])]).toEqual([true, false]);
});

test('a sentence with a secret is not shown, as the secret itself is traced', async () => {
  const home = await TalkingHome.with({ notes: ['The router password is Tr0ub4dor&3xyz'] });
  home.say('For the router I use Tr0ub4dor&3xyz as password', 100);
  const [{ ref = '' } = {}] = (await home.call('memory.page', { ...home.named, query: {} })).rows;
  const { words, sentences } = await home.call('trace.find', { ...home.named, refs: [ref] });
  expect([words.map(({ text }) => text), sentences]).toEqual([['Tr0ub4dor&3xyz'], []]);
});
