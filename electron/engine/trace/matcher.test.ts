import { describe, expect, it } from 'vitest';
import { Matcher } from './matcher.ts';
import { searchBytes, slices } from './read-bytes.ts';

describe('a text is found', () => {
  it.each([
    ['Locker word is quillfen.', 'the LOCKER \t word\r\nis Quillfen, she said'],
    ['[scope:ephemeral] Rows on Sundays', 'rows on sundays'],
    ['Lives on Hafenstraße', 'LIVES ON HAFENSTRASSE'],
    ['Likes crème', 'likes cre\u0300me'],
    ['İzmir ırmağı', 'izmir IRMAĞI'],
    ["Nora's port: 5432", 'Nora’s port :5432'],
    ['Locker word is quillfen', 'Your **locker word** is `quillfen`'],
    ['Locker word is quillfen', '> > Locker word\n> > is quillfen'],
    ['card 4111 1111', 'card 41111111'],
    ['quillfen', 'ｑｕｉｌｌ\u200bfen'],
    ['柜子密语是青羽', '柜子密语 是\n青羽'],
    [
      'Пароль «ёж» 🦔',
      '\\u043f\\u0430\\u0440\\u043e\\u043b\\u044c \\u00AB\\u0451\\u0436\\u00bb \\ud83e\\udd94',
    ],
    ['says "a/b"', JSON.stringify(JSON.stringify('says\n"a\\/b"'))],
    ["it's café", "'it\\'s caf\\xe9'"],
    ['C:\\new\\rené', '"c:\\\\new\\\\ren\\u00e9"'],
    ['nora', 'C:\\Users\\nora'],
  ])('%j in %j', (text, copy) => expect(new Matcher([text]).test(copy)).toBe(true));

  it.each([
    ['Ghent', 'high entropy'],
    ['Locker word is quillfen', 'Locker word was quillfen'],
    ['a.c', 'abc'],
    ['किताब', 'कताब'],
  ])('but not %j in %j', (text, other) => expect(new Matcher([text]).test(other)).toBe(false));
});

it('says where each match lies in the text as written', () => {
  const text = '🦔 Die STRAßE,  die Straße 🦔';
  const spans = new Matcher(['strasse', 'straße 🦔']).locate(text);
  expect(spans.map(({ start, end }) => text.slice(start, end))).toEqual(['STRAßE', 'Straße 🦔']);
});

it('finds a text whose words lie megabytes of spaces apart', async () => {
  const bytes = Buffer.from(`locker${' \n'.repeat(1_000_000)}word`);
  expect(await searchBytes(slices(bytes), new Matcher(['locker word']))).toEqual({ found: 'held' });
});

it.each([
  ['UTF-16', Buffer.from('\ufeffсекрет l’été', 'utf16le'), 'Секрет'],
  ['big-endian UTF-16', Buffer.from('\ufeffсекрет', 'utf16le').swap16(), 'Секрет'],
  ['UTF-16 without a mark', Buffer.from('a quillfen', 'utf16le'), 'quillfen'],
  ['Chinese in UTF-16 without a mark', Buffer.from('柜子密语是青羽', 'utf16le').swap16(), '密语是青羽。'],
  ['UTF-16 added to UTF-8', Buffer.concat([Buffer.from('log'), Buffer.from('секрет', 'utf16le')]), 'секрет'],
  ['Windows-1252', Buffer.from('l\x92\xe9t\xe9', 'latin1'), "l'été"],
  ['UTF-8 beside Windows-1252', Buffer.concat([Buffer.from([0xe9, 0x20]), Buffer.from('секрет')]), 'Секрет'],
])('reads %s', async (_name, bytes, text) => {
  for (const size of [2, 3, 1000]) {
    expect(await searchBytes(slices(bytes, size), new Matcher([text]))).toEqual({ found: 'held' });
  }
});
