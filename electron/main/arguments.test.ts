import { resolve } from 'node:path';
import { expect, it } from 'vitest';
import { parseArguments } from './arguments.ts';

it('reads the global options in either spelling, among switches of Chromium', () => {
  const argv = [
    'app',
    '--no-sandbox',
    '--profile',
    'work',
    '--chat=telegram:-42',
    '--lang=de',
    '--home',
    'h',
  ];
  expect(parseArguments(argv, false)).toEqual({ profile: 'work', chat: 'telegram:-42', home: resolve('h') });
});

it('takes a bare argument as the store, and not the folder that Electron was told to run', () => {
  expect(parseArguments(['app', 'my memory.db'], false).db).toBe(resolve('my memory.db'));
  expect(parseArguments(['electron', '--inspect=0', '.'], true).db).toBeUndefined();
  expect(parseArguments(['electron', '.', 'a.db'], true).db).toBe(resolve('a.db'));
});

it('passes over an option that lacks its value', () => {
  expect(parseArguments(['app', '--db'], false)).toEqual({});
});
