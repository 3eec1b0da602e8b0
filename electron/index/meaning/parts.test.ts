import fc from 'fast-check';
import { expect, it } from 'vitest';
import { partsToEmbed } from './parts.ts';

const textsOf = (text: string): string[] =>
  partsToEmbed(text).map(({ start, end }) => text.slice(start, end));

it('leaves a short text whole, and cuts a long one after a sentence', () => {
  expect(textsOf('Takes sertraline. Lives in Oslo.')).toHaveLength(1);
  for (const sentence of ['The ferry, which is old, leaves at eight. ', '渡轮很旧，每天早上八点出发。']) {
    const parts = textsOf(sentence.repeat(30));
    expect(parts.length).toBeGreaterThan(2);
    for (const part of parts) expect(part.replaceAll(sentence, '')).toBe('');
  }
});

it('loses no letter of any text, and splits no character', () => {
  const letters = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '');
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', maxLength: 600, size: 'max' }), (text) => {
      const parts = textsOf(text);
      expect(parts.map(letters).join('')).toBe(letters(text));
      for (const part of parts) expect(Buffer.byteLength(part)).toBeLessThanOrEqual(400);
    }),
  );
});
