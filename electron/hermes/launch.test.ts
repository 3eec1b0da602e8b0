import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { scratchFolder } from '../testing/scratch.ts';
import { launchOf } from './launch.ts';
import { findProgram } from './program.ts';

afterEach(() => vi.restoreAllMocks());

it('finds hermes.cmd on Windows, and prefers hermes.exe beside it', () => {
  const folder = scratchFolder();
  vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  for (const name of ['hermes.cmd', 'hermes.exe']) {
    writeFileSync(join(folder, name), '', { mode: 0o755 });
    expect(findProgram(folder, { PATH: folder })).toBe(join(folder, name));
  }
});

it('gives a program its arguments as they are', () => {
  expect(launchOf('hermes.exe', ['50% "off"'])).toMatchObject({ file: 'hermes.exe', args: ['50% "off"'] });
});

it('quotes each argument of a script, and refuses one that quotes cannot hold', () => {
  const script = 'C:\\My Apps\\hermes.cmd';
  expect(launchOf(script, ['a & b', 'D:\\home\\']).args.at(-1)).toBe(
    '""C:\\My Apps\\hermes.cmd" "a & b" "D:\\home\\\\""',
  );
  for (const argument of ['%PATH%', 'a" & b', 'a\nb'])
    expect(() => launchOf(script, [argument])).toThrow('hermes.exe');
});
