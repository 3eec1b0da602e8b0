import { expect, test } from 'vitest';
import { chordOf } from './key-match.ts';

const plain = { code: '', ctrlKey: false, metaKey: false, altKey: false, shiftKey: false };

test.each([
  ['shift+e', { key: 'E', shiftKey: true }],
  ['mod+k', { key: 'k', metaKey: true }],
  ['?', { key: '?', shiftKey: true }],
  ['[', { key: '[', ctrlKey: true, altKey: true }],
  ['mod+-', { key: '-', ctrlKey: true }],
  ['e', { key: 'у', code: 'KeyE' }],
  ['alt+arrowup', { key: 'ArrowUp', altKey: true }],
])('reads %s on any keyboard layout', (chord, press) => {
  expect(chordOf({ ...plain, ...press })).toBe(chord);
});
