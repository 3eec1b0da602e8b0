import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { replacePhrase } from '../../text/phrase.ts';
import { cutFromEntry } from './cut.ts';
import { rewriteNoteFile } from './note-file.ts';

const CLAIM = 'Locker word is quillfen.';

describe('cutting a claim from an entry', () => {
  it.each([
    ['Locker word is quillfen', null],
    ['[scope:session] the LOCKER  word\nis Quillfen!', null],
    ['Likes tea. Locker word is quillfen. Rows on Sundays.', 'Likes tea. Rows on Sundays.'],
    ['[scope:core] Locker word is quillfen. Rows.', '[scope:core] Rows.'],
    ['Likes tea. Locker word is quillfen.', 'Likes tea.'],
    ['Likes tea; locker word is quillfen; rows', 'Likes tea; rows'],
    ['Likes tea; locker word is quillfen. Rows.', 'Likes tea. Rows.'],
    ['Likes tea, locker word is quillfen, and rows', 'Likes tea, rows'],
    ['Likes tea and her locker word is quillfen', 'Likes tea'],
    ['Likes tea | locker word is quillfen | rows', 'Likes tea | rows'],
    ['Gym: locker word is quillfen; opens at 6.30', 'Gym: opens at 6.30'],
    ['- Likes tea\n- Locker word is quillfen\n- Rows', '- Likes tea\n- Rows'],
    ['- Locker word is quillfen; likes tea\n- Rows', '- likes tea\n- Rows'],
    ['Locker word is quillfen. Rows. Locker word is quillfen', 'Rows.'],
    ['Locker word is quillfenn', 'Locker word is quillfenn'],
  ])('%j leaves %j', (entry, after) => expect(cutFromEntry(entry, [CLAIM])).toBe(after));

  it('takes the whole clause around a single word', () => {
    expect(cutFromEntry('Likes tea. Locker word: quillfen. Rows.', ['quillfen'])).toBe('Likes tea. Rows.');
  });

  it('cuts in Chinese, and across composed and decomposed accents', () => {
    expect(cutFromEntry('喜欢茶。柜子密语是青羽。住在根特。', ['柜子密语是青羽'])).toBe('喜欢茶。住在根特。');
    expect(cutFromEntry('Rows. Likes cre\u0300me on Hafenstraße', ['likes CRÈME on hafenstrasse'])).toBe(
      'Rows.',
    );
  });
});

it("rewrites a backup under its original's lock, in the backup's own encoding", async () => {
  const original = join(scratchFolder(), 'USER.md');
  const backup = `${original}.bak.1790000000.2`;
  writeFileSync(backup, `Likes crème\n§\n${CLAIM}`, 'latin1');
  await rewriteNoteFile(backup, ({ entries }) => ({
    entries: entries.flatMap((entry) => cutFromEntry(entry, [CLAIM]) ?? []),
  }));
  expect(readFileSync(backup, 'latin1')).toBe('Likes crème');
  expect([existsSync(`${original}.lock`), existsSync(`${backup}.lock`)]).toEqual([true, false]);
});

it('replaces a claim and keeps the punctuation around it', () => {
  const replaced = replacePhrase(
    'Rows; billing uses  Redis; tea',
    'Billing uses Redis.',
    'Billing uses Valkey.',
  );
  expect(replaced).toBe('Rows; billing uses Valkey; tea');
});
