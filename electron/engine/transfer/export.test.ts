import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { MASK } from '../../../shared/findings.ts';
import type { FactSource } from '../../sources/facts/fact-source.ts';
import { add, end, merge } from '../../sources/facts/store/index.ts';
import { addFacts } from '../../sources/facts/store/testing/stores.ts';
import { exported, importInto, scratchMemory, textsIn } from './testing/transfers.ts';
import { pluginPage } from './write/plugin-page.ts';

const SECRET = 'Quillfen-7391';
const IMAGE = 'http://127.0.0.1:9/pixel.png';

async function withFacts(...texts: string[]): Promise<FactSource> {
  const memory = scratchMemory();
  await addFacts(memory.store, ...texts);
  return memory;
}

async function withSecret(): Promise<FactSource> {
  const memory = scratchMemory();
  await memory.write((tx) =>
    add(tx, { content: `The wifi password is "${SECRET}"`, tags: `wifi, ${SECRET}`, entities: [SECRET] }),
  );
  return memory;
}

describe.each(['csv', 'md'] as const)('a %s export', (format) => {
  it('gives back texts, categories, tags and dates', async () => {
    const from = await withFacts(
      '=1+1 is two',
      "'=quoted",
      '- a\n\n  # b <br> &lt; *c* _d_ \\[e]',
      '1. 林晓梅; שלום',
      'ended',
    );
    await from.write((tx) => {
      end(tx, { factId: 5 });
      add(tx, { content: 'Builds with C++', category: 'tool', tags: '@work, a_b_', validFrom: '2025-01-10' });
    });
    const into = scratchMemory();
    expect(await importInto(into, `a.${format}`, await exported(from, format))).toMatchObject({
      added: 5,
      refused: 0,
      notices: [],
    });
    const sorted = async (memory: FactSource): Promise<unknown[]> =>
      parse(await exported(memory, 'csv')).sort();
    expect(await sorted(into)).toEqual(await sorted(from));
    expect(await sorted(into)).toContainEqual(['Builds with C++', 'tool', "'@work, a_b_", '2025-01-10']);
  });

  it('masks a secret wherever it stands, unless asked not to, and the mask is never imported', async () => {
    const from = await withSecret();
    const text = await exported(from, format);
    expect(text).toContain(MASK);
    expect(text).not.toContain(SECRET);
    expect(await exported(from, format, true)).toContain(SECRET);
    expect((await importInto(scratchMemory(), `a.${format}`, text)).rows).toMatchObject([
      { outcome: 'refused', reason: expect.stringContaining('masked') },
    ]);
  });

  it.each([
    `See ![a](${IMAGE})`,
    `See <IMG alt=x src="${IMAGE}">`,
    `See ![a][b]\n\n[b]: ${IMAGE}`,
    `See !![a](x)[b](${IMAGE})`,
  ])('makes the image in %j inert, also with secrets revealed', async (content) => {
    const text = await exported(await withFacts(content), format, true);
    expect(text).toContain('pixel.png');
    expect(text).not.toMatch(/!\[|<img|\/\//i);
    expect(await importInto(scratchMemory(), `a.${format}`, text)).toMatchObject({ added: 0, refused: 1 });
  });

  it('of an empty store imports as nothing', async () => {
    expect(
      await importInto(scratchMemory(), `a.${format}`, await exported(scratchMemory(), format)),
    ).toMatchObject({ rows: [] });
  });
});

it('keeps a formula as text, whichever delimiter the spreadsheet expects', async () => {
  const text = await exported(await withFacts('=SUM(A1)', '+1', '-1', '@me', 'a;=b'), 'csv');
  expect(text.split('\n').map((line) => line.split(',')[0])).toEqual([
    'content',
    "'=SUM(A1)",
    "'+1",
    "'-1",
    "'@me",
    '"a;=b"',
    '',
  ]);
});

it('writes Markdown in which a fact is never markup', async () => {
  expect(await exported(await withFacts('# [a](b) <b>\n- `c` snake_case'), 'md')).toBe(
    '# Facts\n\n<!-- palimpsest-markdown 1 -->\n\n## General\n\n- \\# \\[a](b) &lt;b><br>- \\`c\\` snake_case\n  _#1 · trust 0.50_\n',
  );
});

describe("the page in the plugin's layout", () => {
  it('lists names, sources and merged copies, and reads back', async () => {
    const memory = await withFacts('Nora Vance\nkeeps bees', 'Bees are kept by Nora Vance', 'tea');
    await memory.write((tx) => merge(tx, { factId: 1, from: [2] }));
    const today = memory.store.today();
    const page = pluginPage(memory.store, [1, 2]);
    expect(page).toMatchObject({ count: 1, merged: [{ fact_id: 2, into: 1 }] });
    expect(page.markdown.split('\n').filter(Boolean)).toEqual([
      '# Holographic facts (1 of 2)',
      '- #1 [0.50, general] Nora Vance keeps bees — Nora Vance',
      `  _recorded ${today}_`,
      '## Merged into the facts above',
      `- #2 → #1 (${today}): Bees are kept by Nora Vance`,
    ]);
    expect(await importInto(memory, 'a.md', page.markdown)).toMatchObject({ added: 0, skipped: 1 });
    const into = scratchMemory();
    await importInto(into, 'a.md', page.markdown);
    expect(textsIn(into)).toEqual(['Nora Vance keeps bees']);
  });

  it('masks a secret, also as a name', async () => {
    const { markdown } = pluginPage((await withSecret()).store, [1]);
    expect(markdown).toContain('(withheld from recall)');
    expect(markdown).not.toContain(SECRET);
  });
});
