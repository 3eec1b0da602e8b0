import {
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { measure, parseEntries, splitEntry } from './format.ts';
import { readNoteFile, rewriteNoteFile } from './note-file.ts';

function fileWith(data: string | Buffer): string {
  const path = join(scratchFolder(), 'MEMORY.md');
  writeFileSync(path, data);
  return path;
}

const append = (path: string, entry: string): Promise<void> =>
  rewriteNoteFile(path, ({ entries }) => ({ entries: [...entries, entry] }));

describe('parsing', () => {
  it.each([
    ['a\n§\nb', ['a', 'b']],
    ['a\r\n§\r\nb\r§\rc', ['a', 'b', 'c']],
    ['see § 4\nof the lease\n§\nb', ['see § 4\nof the lease', 'b']],
    ['a\n§\n\n§\na\n§\nb\n', ['a', 'b']],
    ['\x1ca\x85\n§\nb\ufeff', ['a', 'b\ufeff']],
    ['a\n§ \nb', ['a\n§ \nb']],
    [' \n', []],
  ])('reads %j as Hermes does', (text, entries) => expect(parseEntries(text)).toEqual(entries));

  it('counts code points, delimiters included', () => expect(measure(['🐝', 'ab'])).toBe(6));

  it('splits by line, keeping headings, continuations and the tag', () => {
    expect(splitEntry('[scope:session] # Home\n- Likes tea\n  with milk\n\n2. Rows\n§ \nKeeps bees')).toEqual(
      [
        '[scope:session] # Home\n- Likes tea\n  with milk',
        '[scope:session] Rows',
        '[scope:session] Keeps bees',
      ],
    );
  });
});

describe('encodings', () => {
  const text = 'Likes crème, “€5”\n§\nb';
  it.each([
    ['utf-8', Buffer.from(text)],
    ['utf-8-bom', Buffer.from(`\ufeff${text}`)],
    ['utf-16', Buffer.from(`\ufeff${text}`, 'utf16le')],

    ['windows-1252', Buffer.from('Likes cr\xe8me, \x93\x805\x94\n\xa7\nb', 'latin1')],
  ])('reads %s, and writes the same bytes back', async (encoding, bytes) => {
    const path = fileWith(bytes);
    expect(readNoteFile(path)).toMatchObject({ entries: ['Likes crème, “€5”', 'b'], encoding });
    await rewriteNoteFile(path, ({ entries }) => ({ entries }));
    expect(readFileSync(path)).toEqual(bytes);
  });

  it.each([
    ['big-endian', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
    ['without a mark', Buffer.from(text, 'utf16le')],
    ['big-endian without a mark', Buffer.from(text, 'utf16le').swap16()],
  ])('reads UTF-16, %s', (_, bytes) => {
    expect(readNoteFile(fileWith(bytes)).entries).toEqual(['Likes crème, “€5”', 'b']);
  });

  it('keeps the UTF-8 lines of a file to which a Latin-1 line was added', () => {
    const path = fileWith(Buffer.concat([Buffer.from('喜欢茶\n§\n'), Buffer.from('crème', 'latin1')]));
    expect(readNoteFile(path).entries).toEqual(['喜欢茶', 'crème']);
  });
});

describe('writing', () => {
  it.each(['a\n\n§\nb\n', 'a\n§\n\n\nb', 'a\n§\nb\n§', 'a\n§\na\n§\nb'])(
    'makes %j canonical',
    async (text) => {
      const path = fileWith(text);
      expect(readNoteFile(path).canonical).toBe(false);
      await append(path, 'c');
      expect(readFileSync(path, 'utf8')).toBe('a\n§\nb\n§\nc');
    },
  );

  it('makes a missing folder and file, privately, and leaves the lock file', async () => {
    const path = join(scratchFolder(), 'memories', 'USER.md');
    await append(path, 'a');
    expect([path, `${path}.lock`].map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600]);
  });

  it('keeps a symlink', async () => {
    const target = fileWith('a');
    const link = join(scratchFolder(), 'MEMORY.md');
    symlinkSync(target, link);
    await append(link, 'b');
    expect(lstatSync(link).isSymbolicLink()).toBe(true);
    expect(readFileSync(target, 'utf8')).toBe('a\n§\nb');
  });

  it('keeps a symlink to a file that is yet to be made', async () => {
    const [target, link] = [join(scratchFolder(), 'notes.md'), join(scratchFolder(), 'MEMORY.md')];
    symlinkSync(target, link);
    await append(link, 'a');
    expect([lstatSync(link).isSymbolicLink(), readFileSync(target, 'utf8')]).toEqual([true, 'a']);
  });

  it('refuses a lock file that is a symlink', async () => {
    const path = fileWith('a');
    const elsewhere = join(scratchFolder(), 'elsewhere');
    symlinkSync(elsewhere, `${path}.lock`);
    await expect(append(path, 'b')).rejects.toMatchObject({ code: 'read_only' });
    expect(existsSync(elsewhere)).toBe(false);
  });

  it('never takes what it cannot read for empty', async () => {
    const folder = join(scratchFolder(), 'MEMORY.md');
    mkdirSync(folder);
    await expect(append(folder, 'b')).rejects.toMatchObject({ code: 'unreadable' });
    await expect(append(fileWith('x'.repeat(2 ** 20 + 1)), 'b')).rejects.toMatchObject({ code: 'too_long' });
  });

  it('removes the copy that a killed write left behind', async () => {
    const path = fileWith('a');
    const leftover = join(dirname(path), '.palimpsest-00ff00ff00ff.tmp');
    writeFileSync(leftover, 'a');
    utimesSync(leftover, 0, 0);
    await append(path, 'b');
    expect(existsSync(leftover)).toBe(false);
  });
});
