import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isDay } from '../../../shared/days.ts';
import { isFailure } from '../../../shared/failure.ts';
import { trim } from '../../../shared/unicode.ts';
import { screen } from '../../safety/screen.ts';
import { TABLE_NAMES } from '../../sources/facts/archive/format.ts';
import { change, end, forget, merge } from '../../sources/facts/store/index.ts';
import { addFacts } from '../../sources/facts/store/testing/stores.ts';
import { FUZZ_SCALE } from '../../testing/fuzz-scale.ts';
import { contents, exported, importInto, listed, scratchMemory } from './testing/transfers.ts';
import type { ListedEntry } from './write/lists.ts';
import { toCsv, toMarkdown } from './write/lists.ts';
import { shareable } from './write/shareable.ts';

const options = { seed: 6, numRuns: 300 * FUZZ_SCALE };
const NAMES = ['a.csv', 'a.md', 'a.txt', 'a.json', 'MEMORY.md', 'The input'];
const PIECES = [
  ...'\n\t ,;|"\'=-*_#\\<>&`[]()!:§{',
  ...[
    'content',
    'valid_from',
    'tool',
    '\n- ',
    '\n  ',
    '\n§\n',
    '```',
    '<!--',
    '-->',
    '<br>',
    '&lt;',
    ' — ',
    '1. ',
  ],
  ...[
    '- #1 [0.50, tool] ',
    '01/02/2025',
    '14 Mar',
    'T10:00+99',
    '![a](http://x/y)',
    '<img src=//x>',
    'tea',
    '茶',
  ],
];
const text = fc.string({
  unit: fc.oneof(
    { weight: 9, arbitrary: fc.constantFrom(...PIECES) },
    fc.string({ unit: 'grapheme', minLength: 1, maxLength: 1 }),
  ),
  maxLength: 30,
  size: 'max',
});

/** Anything but a failure with a cause is a crash. */
function expectExplained(error: unknown): undefined {
  if (!isFailure(error)) throw error;
}

it('reads any file or says why not, and gives only real days', async () => {
  const file = fc.oneof(
    text,
    text.map((rows) => `content;valid_from\nx;${rows}`),
    fc.uint8Array({ maxLength: 60 }).map((bytes) => Buffer.from(bytes)),
  );
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...NAMES), file, async (name, content) => {
      const read = await listed(name, content).catch(expectExplained);
      for (const { validFrom } of read?.candidates ?? []) expect(isDay(validFrom ?? '2025-01-01')).toBe(true);
    }),
    { ...options, numRuns: 3 * options.numRuns },
  );
});

it.each([
  ['a.csv', (entries: ListedEntry[]) => toCsv(entries, false)],
  ['a.md', toMarkdown],
])('reads back from %s the texts that were written', async (name, write) => {
  const facts = fc.array(text.map(trim).filter(Boolean), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(facts, async (texts) => {
      const file = write(
        texts.map((content) => ({
          ref: 'fact:1',
          kind: 'fact' as const,
          place: '',
          content,
          category: 'tool',
          tags: content,
          validFrom: null,
          trust: 0.5,
        })),
      );
      const { candidates } = await listed(name, file);
      expect(candidates.map(({ content }) => content)).toEqual(texts);
    }),
    options,
  );
});

it('leaves no image that loads', () => {
  fc.assert(
    fc.property(text, (content) => {
      expect(screen(shareable(content).text).filter(({ code }) => code === 'image')).toEqual([]);
    }),
    { ...options, numRuns: 3 * options.numRuns, examples: [['![]![a](http://x/y)']] },
  );
});

it('restores a spoilt archive whole or not at all', async () => {
  const from = scratchMemory();
  await addFacts(from.store, 'Nora Vance rows', 'Nora Vance has a boat', 'Omar Reid sings', 'tea', 'milk');
  await from.write((tx) => [
    change(tx, { factId: 1, content: 'Nora Vance sails' }),
    merge(tx, { factId: 1, from: [2] }),
    end(tx, { factId: 4 }),
    forget(tx, [5]),
  ]);
  const sound = await exported(from, 'json');
  const value = fc.oneof(fc.nat(6), fc.constantFrom(null, undefined, 'current', 'tea', -1, 1e300, [], {}));
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...TABLE_NAMES),
      fc.nat(),
      fc.nat(),
      value,
      async (table, row, column, spoilt) => {
        const archive = JSON.parse(sound);
        const cells = archive[table][row % archive[table].length] ?? archive.last_ids;
        const keys = Object.keys(cells);
        cells[keys[column % keys.length] ?? ''] = spoilt;
        const into = scratchMemory();
        const report = await importInto(into, 'a.json', JSON.stringify(archive)).catch(expectExplained);
        expect(report?.stopped ?? null).toBeNull();
        expect(into.store.sql.value('SELECT count(*) FROM fact_versions')).toBe(report ? 5 : 0);
        await into.close();
      },
    ),
    { ...options, numRuns: 60 * FUZZ_SCALE },
  );
});

// Work that grew with the square of these would outlast the test's timeout many times over.
it.each([' ', '"', ',', '`', '*', '- ', ' — ', '1', ' · tags: ', '\n  x', '\n- a:\n  - b:'])(
  'gets through a megabyte of %j',
  async (piece) => {
    const long = `${piece.repeat(1_000_000 / Math.max(piece.length, piece.includes('\n') ? 30 : 1))}x`;
    const files = [
      ['a.csv', `content,valid_from\nx,${long}`],
      ['a.md', `<!-- palimpsest-markdown 1 -->\n- x\n  _#1 · trust 1${long}\n- ${long}\n${long}`],
      ['a.md', `- #1 [0.50, tool] ${long}`],
      ['The input', long],
    ];
    for (const [name = '', file = ''] of files) {
      const read = await contents(name, file).catch(expectExplained);
      expect(read?.length ?? 0).toBeLessThan(file.length);
    }
  },
);
