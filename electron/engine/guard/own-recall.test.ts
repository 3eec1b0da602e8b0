import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { describe, expect, it, onTestFinished } from 'vitest';
import { correct, type Tx } from '../../sources/facts/store/index.ts';
import { add } from '../../sources/facts/writes.ts';
import { HOLOGRAPHIC_CONFIG, scratchHome, writeFiles } from '../../testing/hermes.ts';
import { Engine } from '../engine.ts';
import { serveGuard } from './serve.ts';

const FERRY = 'The ferry leaves at 08:15';
const QUESTION = 'When does the ferry leave?';
const PROVIDED =
  '\n\n<memory-context>\n[System note: recalled.]\n\n## Holographic Memory\n- [0.5] Bees swarm in May\n</memory-context>';

type Said = { role: string; text: string };
const FORMATS: Record<string, (said: Said[]) => object> = {
  chat_completions: (said) => ({ messages: said.map(({ role, text }) => ({ role, content: text })) }),
  anthropic_messages: (said) => ({
    messages: said.map(({ role, text }) => ({ role, content: [{ type: 'text', text }] })),
  }),
  codex_responses: (said) => ({
    input: said.map(({ role, text }) => ({ role, content: [{ type: 'input_text', text }] })),
  }),
  bedrock_converse: (said) => ({ messages: said.map(({ role, text }) => ({ role, content: [{ text }] })) }),
};

function setUp(config = HOLOGRAPHIC_CONFIG) {
  const home = scratchHome({
    'config.yaml': config,
    'plugins/palimpsest-guard/options.json': '{"recall": true}',
  });
  const engine = new Engine({ home });
  onTestFinished(() => engine.close());
  function write(work: (tx: Tx) => unknown, store = 'memory_store.db'): Promise<unknown> {
    mkdirSync(dirname(join(home, store)), { recursive: true });
    return engine.facts(join(home, store), true).write(work);
  }
  const stores = (content: string, store?: string) => write((tx) => add(tx, { content }), store);
  return { home, write, stores };
}

/** One process of the guard, and one chat with it. `said` carries a chat over from another process. */
function guardOf(home: string, { format = 'chat_completions', chat = home, said = [] as Said[] } = {}) {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const served = serveGuard(input, (line) => output.write(line));
  const answers = createInterface(output)[Symbol.asyncIterator]();
  onTestFinished(() => Promise.all([input.end(), served]).then(() => {}));
  async function ask(question: object): Promise<{ edits: [unknown[], string][]; report?: object }> {
    input.write(`${JSON.stringify({ protocol: 1, home, chat, ...question })}\n`);
    return JSON.parse((await answers.next()).value);
  }
  const guard = {
    said,
    report: undefined as object | undefined,
    /** The text of each message, as the model would get it. */
    async request(): Promise<string[]> {
      const { edits, report } = await ask({ request: FORMATS[format]?.(said) });
      guard.report = report;
      return said.map(({ text }, at) => edits.find(([path]) => path[1] === at)?.[1] ?? text);
    },
    async say(text: string, added = '', speaker: object = { platform: 'cli' }): Promise<string[]> {
      await ask({ said: text, speaker });
      said.push({ role: 'user', text: text + added });
      return guard.request();
    },
  };
  return guard;
}

describe.each(Object.keys(FORMATS))('in %s', (format) => {
  it('our recall takes the place of the provider’s, or stands where that sent none', async () => {
    const { home, stores } = setUp();
    await stores(FERRY);
    await stores('The museum is behind the town hall');
    const guard = guardOf(home, { format });
    const [first] = await guard.say(QUESTION, `${PROVIDED}\n\nFrom another plugin`);
    expect(first).toMatch(
      /^When.*<memory-context>.*- #1 \[0.5\] The ferry.*context>\n\nFrom another plugin$/s,
    );
    expect(first).not.toContain('Bees');
    expect(await guard.say('Where is the museum?')).toEqual([first, expect.stringContaining('town hall')]);
    expect((await guard.say('Thanks!', PROVIDED))[2]).toBe('Thanks!');
  });
});

it('a block stays the same through its turn and after a restart, until its fact changes', async () => {
  const { home, write, stores } = setUp();
  await stores(FERRY);
  const guard = guardOf(home);
  const [first] = await guard.say(QUESTION, PROVIDED);
  await stores('The ferry leaves from pier 4');
  expect(await guard.request()).toEqual([first]);
  guard.said.push({ role: 'assistant', text: `${FERRY}.` });
  const again = await guard.say(QUESTION, PROVIDED);
  expect(again[0]).toBe(first);
  // The chat has the first fact before it already.
  expect(again[2]?.match(/- #\d/g)).toEqual(['- #2']);
  expect(await guardOf(home, { said: guard.said }).request()).toEqual(again);

  await write((tx) => correct(tx, { factId: 1, content: 'The ferry leaves at 09:40' }));
  const corrected = (await guard.say('Go on.')).join();
  expect(corrected).toContain('09:40');
  expect(corrected).not.toContain('08:15');
});

it('a recent note that the prompt lacks is given once, with its tier, and goes when it is removed', async () => {
  const { home } = setUp();
  writeFiles(home, { 'memories/MEMORY.md': 'Keeps bees\n§\n[scope:session] Is mending the shed' });
  const guard = guardOf(home, { said: [{ role: 'system', text: 'Keeps bees' }] });
  await guard.say('Hello');
  const sent = (await guard.say('Hello')).slice(1).join('\n');
  expect(sent.match(/^- .*/gm)).toEqual(['- [session] Is mending the shed']);
  writeFiles(home, { 'memories/MEMORY.md': 'Keeps bees' });
  expect((await guard.say('Hello')).slice(1)).toEqual(['Hello', 'Hello', 'Hello']);
});

it('a block that the person typed is theirs', async () => {
  const { home, stores } = setUp();
  await stores(FERRY);
  const guard = guardOf(home);
  const typed = `${QUESTION}${PROVIDED}`;
  expect((await guard.say(typed))[0]).toMatch(/Bees.*The ferry leaves/s);
});

it('people who share a session each get their own store, and one who is not named gets none', async () => {
  const { home, stores } = setUp(`${HOLOGRAPHIC_CONFIG}plugins:\n  hermes-memory-store:\n    scope: user\n`);
  await stores('The ferry leaves at 06:00');
  await stores(FERRY, 'holographic-users/slack-ann.db');
  await stores('The ferry leaves at 21:30', 'holographic-users/slack-bo.db');
  const guard = guardOf(home);
  await guard.say(QUESTION, '', { platform: 'slack', user: 'ann' });
  await guard.say(QUESTION, '', { platform: 'slack', user: 'bo' });
  const sent = await guard.say(QUESTION, '', { platform: 'slack', user: '' });
  expect(sent.map((text) => text.match(/\d\d:\d\d/g))).toEqual([['08:15'], ['21:30'], null]);

  // With the switch off, a number in Ann's block is not looked up in Bo's store.
  rmSync(join(home, 'plugins/palimpsest-guard/options.json'));
  const shared = guardOf(home, { chat: 'two' });
  const anns = `\n\n<memory-context>\n## Holographic Memory (stored facts)\n- #1 [0.5] ${FERRY}\n</memory-context>`;
  await shared.say(QUESTION, anns, { platform: 'slack', user: 'ann' });
  expect((await shared.say('Hello', '', { platform: 'slack', user: 'bo' })).join()).not.toContain('21:30');
});

it.each([
  ['another provider', 'memory:\n  provider: honcho\n', 'cli'],
  ['a subagent', HOLOGRAPHIC_CONFIG, 'subagent'],
])('nothing is changed for %s', async (_, config, platform) => {
  const { home, stores } = setUp(config);
  await stores(FERRY);
  expect(await guardOf(home).say(QUESTION, PROVIDED, { platform })).toEqual([QUESTION + PROVIDED]);
});

it('when the store cannot be read, the whole turn keeps the provider’s block, and that is reported', async () => {
  const { home, stores } = setUp();
  writeFileSync(join(home, 'memory_store.db'), 'This is no database. '.repeat(100));
  const guard = guardOf(home);
  expect(await guard.say(QUESTION, PROVIDED)).toEqual([QUESTION + PROVIDED]);
  expect(guard.report).toHaveProperty('recall_missed_at');
  rmSync(join(home, 'memory_store.db'));
  await stores(FERRY);
  expect(await guard.request()).toEqual([QUESTION + PROVIDED]);
  expect((await guard.say(QUESTION, PROVIDED))[1]).toContain(FERRY);
});
