import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../../../shared/limits.ts';
import { contents, listed } from '../testing/transfers.ts';

describe('a Markdown list', () => {
  it('is read without the colours of a terminal', async () => {
    const { candidates } = await listed('list.md', '\x1b[1;32m- Likes tea\x1b[0m\n- Rows');
    expect(candidates.map(({ content }) => content)).toEqual(['Likes tea', 'Rows']);
  });

  it('gives its items, and says what else there was', async () => {
    const { candidates, notices } = await listed(
      'list.md',
      [
        ...['---', 'tags:', '  - front matter', '---', '# About me', 'Some words first.', ''],
        ...[
          '## Preferences',
          '- Likes tea,',
          '  strong and black',
          '* [x] Walks to work',
          '* * *',
          '### Food',
          '+ No fish',
        ],
        ...[
          '## People',
          '1. Nora:',
          '   - keeps bees',
          '   - lives in Ghent',
          '2) Omar rows',
          '   - He has a boat',
          '-',
        ],
        ...['```', '- code', '```', '<!--', '- a comment', '-->', String.raw`- Files are in \\nas\_old`],
      ].join('\n'),
    );
    expect(candidates.map(({ content, category }) => [content, category])).toEqual([
      ['Likes tea, strong and black', 'user_pref'],
      ['Walks to work', 'user_pref'],
      ['No fish', 'user_pref'],
      ...[
        'Nora: keeps bees',
        'Nora: lives in Ghent',
        'Omar rows',
        'He has a boat',
        String.raw`Files are in \\nas\_old`,
      ].map((text) => [text, undefined]),
    ]);
    expect(notices).toEqual([expect.stringContaining('1 other line')]);
  });

  it.each([
    ['Only prose.', /has no list/],
    ['- a\n```\n- b', /Line 2 opens a block/],
    ['<!-- palimpsest-markdown 2 -->\n- a', /newer release/],
  ])('refuses %j', async (file, message) => {
    await expect(listed('a.md', file)).rejects.toThrow(message);
  });
});

describe('notes', () => {
  it('gives each entry whole, without its tag', async () => {
    const file = '[scope:core] Likes tea\r\n\r\n§ \r\nShopping:\r\n- milk\r\n§\r\n§\r\nCosts 5 § each';
    expect(await contents('MEMORY.md', file)).toEqual(['Likes tea', 'Shopping:\n- milk', 'Costs 5 § each']);
  });

  it('reads a file with no § by its lines or its list, and USER.md as preferences', async () => {
    expect(await contents('MEMORY.md', '# Notes\nLikes tea\n\nRows')).toEqual(['Likes tea', 'Rows']);
    expect((await listed('USER.md', '- Likes tea')).candidates).toMatchObject([
      { content: 'Likes tea', category: 'user_pref' },
    ]);
  });
});

describe("the plugin's export", () => {
  const PAGE = [
    '# Holographic facts (3 of 9)',
    '',
    '- #31 [0.60, project] Nora Vance walks Biscuit — Biscuit, Nora Vance',
    '  _tool · said · telegram dm 7 · recorded 2025-03-01_',
    '- #4 [0.50, other] The PIN is elsewhere (withheld from recall)',
    `- #5 [0.50, general] ${'word '.repeat(99)}word…`,
    '',
    '## Merged into the facts above',
    '',
    '- #7 → #31 (2025-04-01): Biscuit is walked by Nora Vance',
  ].join('\n');

  it.each([
    ['facts.md', PAGE],
    ['answer.json', JSON.stringify({ markdown: PAGE, count: 3 })],
  ])('gives texts, trust and categories from %s, and no text that was cut', async (name, file) => {
    expect(await listed(name, file)).toMatchObject({
      format: 'plugin',
      notices: [expect.stringContaining('only 3 of')],
      candidates: [
        { content: 'Nora Vance walks Biscuit', category: 'project', trust: 0.6, entities: ['Biscuit'] },
        { content: 'The PIN is elsewhere', category: undefined, problem: undefined },
        { problem: expect.stringContaining('cut it short') },
      ],
    });
  });

  it.each([
    ['Аня — дочь Марии Соколовой. — Аня, Мария Соколова', 'Аня — дочь Марии Соколовой.'],
    ['The fig needs water. — Balcony', 'The fig needs water.'],
    ['Likes tea — never coffee', 'Likes tea — never coffee'],
    ['Столица — Москва', 'Столица — Москва'],
    ['Ask Nora — Nora knows.', 'Ask Nora — Nora knows.'],
  ])('tells names from a dash in %j', async (line, text) => {
    expect(await contents('a.md', `- #1 [0.50, general] ${line}`)).toEqual([text]);
  });
});

it.each([
  ['content;tags\ntea;x', 'csv'],
  ['content\ntea', 'csv'],
  ['# Content\n- tea', 'markdown'],
  ['tea\n§\nmilk', 'notes'],
])('knows %j without a name', async (file, format) => {
  expect((await listed('The input', file)).format).toBe(format);
});

it('takes plain lines only from a .txt file', async () => {
  expect(await contents('a.txt', 'tea, hot\n\nmilk')).toEqual(['tea, hot', 'milk']);
  await expect(listed('script.sh', 'tea\nmilk')).rejects.toMatchObject({ code: 'ambiguous' });
});

it.each([
  { name: 'a.csv', file: `content\n${'a\n'.repeat(LIMITS.importFacts + 2)}`, message: /too many facts/ },
  { name: 'a.md', file: '- a\n'.repeat(LIMITS.importFacts + 1), message: /the limit is 100,000/ },
  { name: 'a.txt', file: `a${'\n'.repeat(LIMITS.importLines + 1)}`, message: /too many lines/ },
  { name: 'b.txt', file: 'a'.repeat(LIMITS.importBytes + 1), message: /table or list is 32 MB/ },
])('refuses $name past a limit', async ({ name, file, message }) => {
  await expect(listed(name, file)).rejects.toMatchObject({
    code: 'too_long',
    message: expect.stringMatching(message),
  });
});
