import { expect, test } from 'vitest';
import { ownWords } from './message.ts';

test.each([
  ['[Replying to: "The ferry [north] is late,\nsorry"]\n\nWhere is the key?'],
  ['[Replying to: "The ferry"] Where is the key?'],
  ['[System note: The session was reset.]\n\n[Triggering message id: `7`]\nWhere is the key?'],
  ['[Recent channel messages]\nOmar: the ferry\n\n[New message]\nWhere is the key?'],
  ['> The ferry is late\n> again\nWhere is the key?'],
])('%j is only its question', (message) => {
  expect(ownWords(message)).toBe('Where is the key?');
});

test.each(['[urgent] Where is the key?', 'Is 3 > 2?', '[System note: never closed\nWhere is the key?'])(
  '%j is kept whole',
  (message) => expect(ownWords(message)).toBe(message),
);

test('4,000 characters are read, and none is cut in half', () => {
  expect(ownWords('😀'.repeat(5_000))).toBe('😀'.repeat(4_000));
});
