import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { scratchFolder } from '../testing/scratch.ts';
import { State } from './state.ts';

const MARKS = { name: 'marks', version: 1, schema: z.object({ ids: z.array(z.number()).default([]) }) };

it('keeps data with its version, for the next run', () => {
  const folder = join(scratchFolder(), 'new');
  new State(folder).update(MARKS, ({ ids }) => ids.push(7));
  expect(new State(folder).read(MARKS)).toEqual({ ids: [7] });
  expect(JSON.parse(readFileSync(join(folder, 'marks.json'), 'utf8'))).toMatchObject({ version: 1 });
});

it("does not overwrite a newer release's file", () => {
  const state = new State(scratchFolder());
  const newer = { ...MARKS, version: 2 };
  state.update(newer, ({ ids }) => ids.push(7));
  expect(() => state.update(MARKS, () => {})).toThrow('newer Palimpsest');
  expect(state.read(newer)).toEqual({ ids: [7] });
});

it('sets a damaged file aside', () => {
  const state = new State(scratchFolder());
  writeFileSync(join(state.folder, 'marks.json'), '{"version": 1, "da');
  expect(state.read(MARKS)).toEqual({ ids: [] });
  expect(readdirSync(state.folder)).toEqual(['marks.json.damaged']);
});

it('hashes alike in one data folder and differently in another', () => {
  const folder = scratchFolder();
  expect(new State(folder).hash('quillfen')).toBe(new State(folder).hash('quillfen'));
  expect(new State(folder).hash('quillfen')).not.toBe(new State(scratchFolder()).hash('quillfen'));
});

it('names a data folder that cannot be made', () => {
  const file = join(scratchFolder(), 'file');
  writeFileSync(file, '');
  const state = new State(join(file, 'data'));
  expect(state.read(MARKS)).toEqual({ ids: [] });
  expect(() => state.update(MARKS, () => {})).toThrow('PALIMPSEST_DATA_DIR');
  // Notes can still be listed there, under refs that last as long as the process.
  expect(state.hash('quillfen')).toBe(state.hash('quillfen'));
});

it('loses no update to another process', async () => {
  const folder = scratchFolder();
  const script = join(import.meta.dirname, 'testing', 'count-up.ts');
  await Promise.all([1, 2, 3, 4].map(() => promisify(execFile)(process.execPath, [script, folder, '100'])));
  expect(JSON.parse(readFileSync(join(folder, 'counter.json'), 'utf8')).data).toEqual({ count: 400 });
});
