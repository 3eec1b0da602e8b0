import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { withListed, withoutListed } from '../../hermes/guard/plugin-lists.ts';
import { State } from '../../platform/state.ts';
import { add } from '../../sources/facts/writes.ts';
import { recordForgotten } from '../../sources/forgotten-wordings.ts';
import { HOLOGRAPHIC_CONFIG, scratchHome } from '../../testing/hermes.ts';
import { Engine } from '../engine.ts';
import { installGuard } from './install.ts';
import { serveGuard } from './serve.ts';

const SECRET = 'Zoë keeps the "spare" key\nunder the heron';

async function ask(
  home: string,
  ...questions: object[]
): Promise<{ edits: [string[], unknown][]; error?: string }> {
  const lines = questions.map(
    (question) => `${JSON.stringify({ protocol: 1, home, chat: 'one', ...question })}\n`,
  );
  let last = '';
  await serveGuard(Readable.from(lines), (line) => {
    last = line;
  });
  return JSON.parse(last);
}

function homeThatForgot(...texts: string[]): string {
  const home = scratchHome({ 'profiles/work/config.yaml': '' });
  recordForgotten(new State(), [home], texts);
  return home;
}

const user = (content: unknown): object => ({ role: 'user', content });

const FORMATS: Record<string, (text: string) => object> = {
  chat_completions: (text) => ({
    messages: [
      { role: 'system', content: text },
      user([{ type: 'text', text }]),
      {
        role: 'assistant',
        reasoning_content: text,
        tool_calls: [{ id: 'a', function: { name: 'x', arguments: JSON.stringify({ text }) } }],
      },
      { role: 'tool', tool_call_id: 'a', content: JSON.stringify({ quoted: JSON.stringify({ text }) }) },
      user('Go on'),
    ],
  }),
  anthropic_messages: (text) => ({
    system: [{ type: 'text', text, cache_control: { type: 'ephemeral' } }],
    messages: [
      user(text),
      {
        role: 'assistant',
        content: [
          { type: 'thinking', thinking: text, signature: 's' },
          { type: 'tool_use', id: 'a', name: 'x', input: { text } },
        ],
      },
      user([{ type: 'tool_result', tool_use_id: 'a', content: text }]),
      user('Go on'),
    ],
  }),
  codex_responses: (text) => ({
    instructions: text,
    input: [
      user([{ type: 'input_text', text }]),
      { type: 'reasoning', encrypted_content: 'e', summary: [{ type: 'summary_text', text }] },
      { type: 'function_call', call_id: 'a', name: 'x', arguments: JSON.stringify({ text }) },
      { type: 'function_call_output', call_id: 'a', output: text },
      user('Go on'),
    ],
  }),
  bedrock_converse: (text) => ({
    system: [{ text }],
    messages: [
      user([{ text }]),
      {
        role: 'assistant',
        content: [
          { reasoningContent: { reasoningText: { text } } },
          { toolUse: { toolUseId: 'a', name: 'x', input: { text } } },
        ],
      },
      user([{ toolResult: { toolUseId: 'a', content: [{ text }] } }, { text: 'Go on' }]),
    ],
  }),
};

describe('the filter', () => {
  it.each(Object.entries(FORMATS))('finds a wording in every part of %s', async (_, requestWith) => {
    const home = homeThatForgot(SECRET);
    expect(await ask(home, { request: requestWith('Zoë keeps bees') })).toEqual({ edits: [] });
    const { edits } = await ask(home, { request: requestWith(`So, ${SECRET}!`) });
    expect(edits).toHaveLength(5);
    for (const [, value] of edits) {
      expect(JSON.stringify(value)).toContain('[forgotten]');
      expect(JSON.stringify(value)).not.toMatch(/heron|signature|encrypted/);
    }
    expect(await ask(join(home, 'profiles', 'work'), { request: requestWith(SECRET) })).toEqual({
      edits: [],
    });
  });

  it('sees through case, accents and markup, keeps to whole words, and stores no text', async () => {
    const home = homeThatForgot('Renée Quill', '住在上海');
    const { edits } = await ask(home, {
      request: { messages: [user('**RENEE** >>>quill<<<, Renée Quiller, 她住在上海。')] },
    });
    expect(edits[0]?.[1]).toBe('**[forgotten]<<<, Renée Quiller, 她[forgotten]。');
    expect(readFileSync(join(new State().folder, 'forgotten-wordings.json'), 'utf8')).not.toMatch(
      /quill|上海/i,
    );
  });

  it('passes what is said anew, in that chat, from there on, and until it is forgotten again', async () => {
    const home = homeThatForgot('quillfen');
    const request = {
      messages: [
        user('It is quillfen'),
        user('It is quillfen'),
        { role: 'assistant', content: 'quillfen' },
        user('Yes'),
      ],
    };
    expect((await ask(home, { said: 'It is quillfen' }, { request })).edits).toEqual([
      [['messages', 0, 'content'], 'It is [forgotten]'],
    ]);
    expect((await ask(home, { request, chat: 'two' })).edits).toHaveLength(3);
    recordForgotten(new State(), [home], ['quillfen']);
    expect((await ask(home, { request })).edits).toHaveLength(3);
  });

  it("puts a fact's new text in the plugin's recall, and keeps what is current", async () => {
    const home = scratchHome({ 'config.yaml': HOLOGRAPHIC_CONFIG });
    const engine = new Engine({ home });
    await engine
      .facts(undefined, true)
      .write((tx) => ['Nora lives in Porto', 'Nora has a cat'].map((content) => add(tx, { content })));
    await engine.close();
    const block = (...lines: string[]): string =>
      `Hi\n\n<memory-context>\n${lines.join('\n')}\n</memory-context>`;
    const cat = '- #2 [0.5] Nora has a cat (inferred) (recorded 2026-01-02 · this chat)';
    const request = {
      messages: [
        user(block('- #1 [0.5] Nora lives in Lisbon', cat, '- #3 [0.5] Nora has a dog')),
        user('Go on'),
      ],
    };
    expect((await ask(home, { request })).edits[0]?.[1]).toBe(block('- #1 [0.5] Nora lives in Porto', cat));
  });

  it('says so when it does not understand', async () => {
    const home = scratchHome();
    expect(await ask(home, { request: { contents: [] } })).toEqual({ error: 'format' });
    expect(await ask(home, { protocol: 2 })).toEqual({ error: 'protocol' });
  });
});

describe('installing', () => {
  it.each([
    '',
    '# mine\nmodel: x # why\n',
    'plugins: # mine\n  hermes-memory-store:\n    scope: chat\n',
    'plugins:\n  enabled: [] # mine\n',
    'plugins:\n  enabled:\n',
    'plugins: {enabled: [a, b]}\n',
    'plugins:\r\n  enabled:\r\n  # mine\r\n  - a # why\r\nmodel: x\r\n',
  ])('lists and unlists a plugin in %j', (config) => {
    const names = parse(config)?.plugins?.enabled ?? [];
    const listed = withListed(config, '', 'enabled', 'ours');
    expect(parse(listed).plugins.enabled).toEqual(['ours', ...names]);
    expect(withListed(listed, '', 'enabled', 'ours')).toBe(listed);
    const unlisted = withoutListed(listed, '', 'enabled', 'ours');
    expect(parse(unlisted).plugins.enabled).toEqual(names);
    expect(unlisted.match(/#.*/g)).toEqual(config.match(/#.*/g));
    if (names.length > 0) expect(unlisted).toBe(config);
  });

  it('unlists the only item of a list that Hermes printed', () => {
    const unlisted = withoutListed('plugins:\n  enabled:\n  - ours\nmodel: x\n', '', 'enabled', 'ours');
    expect(parse(unlisted)).toEqual({ plugins: { enabled: [] }, model: 'x' });
  });

  it.each(['plugins: [oops', 'plugins:\n  enabled: other\n'])('writes nothing beside %j', async (config) => {
    const home = scratchHome({ 'config.yaml': config });
    const engine = new Engine({ home });
    await expect(installGuard(engine, engine.profile())).rejects.toThrow(/config\.yaml/);
    expect(readFileSync(join(home, 'config.yaml'), 'utf8')).toBe(config);
    expect(existsSync(join(home, 'plugins'))).toBe(false);
  });
});
