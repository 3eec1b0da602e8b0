import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { scratchFolder } from '../testing/scratch.ts';
import { writeAtomically } from './atomic-write.ts';

// Only Windows refuses a rename over an open file, so its answer is played here.
vi.mock('node:fs', async (original) => {
  const fs = await original();
  return { ...fs, renameSync: vi.fn(fs.renameSync) };
});
afterEach(() => {
  vi.restoreAllMocks();
  renameSync.mockReset();
});

function refuse() {
  throw Object.assign(new Error('in use'), { code: 'EPERM' });
}

function notesOnWindows() {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'MEMORY.md'), 'before');
  vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  return { folder, path: join(folder, 'MEMORY.md') };
}

it('waits for a reader to let go of the file', () => {
  const { path } = notesOnWindows();
  renameSync.mockImplementationOnce(refuse).mockImplementationOnce(refuse);
  writeAtomically(path, 'after');
  expect(readFileSync(path, 'utf8')).toBe('after');
});

it('gives up on a file that stays open, and leaves it as it was, with no draft beside it', () => {
  const { folder, path } = notesOnWindows();
  renameSync.mockImplementation(refuse);
  expect(() => writeAtomically(path, 'after')).toThrow('in use');
  expect([readFileSync(path, 'utf8'), readdirSync(folder)]).toEqual(['before', ['MEMORY.md']]);
});
