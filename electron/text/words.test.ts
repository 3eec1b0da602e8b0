import { expect, test } from 'vitest';
import { fold } from './fold.ts';
import { contentTerms } from './terms.ts';
import { tellsTime } from './time-words.ts';
import { readWords } from './words.ts';

const contentOf = (text: string): string[] =>
  readWords(text)
    .filter(({ role }) => role === 'content')
    .map((word) => word.text);

test.each([
  ['Crème BRÛLÉE', 'creme brulee'],
  ['Straße, Łódź, İzmir', 'strasse, lodz, izmir'],
  ['Ёлка и йод', 'елка и йод'],
  ['ﬁve ＧＢ', 'five gb'],
  ['٤٢ ४२ ๔๒', '42 42 42'],
])('%s folds to %s', (text, folded) => expect(fold(text)).toBe(folded));

test.each([
  ["When does Nora's ferry leave?", ['Nora', 'ferry', 'leave']],
  ['Ask Will about the IT budget', ['Ask', 'Will', 'IT', 'budget']],
  ["Où est l'école de Paul ?", ['école', 'Paul']],
  ['Wo ist die Haustür?', ['Haustür']],
  ['我的钥匙在哪里？', ['钥匙']],
  ['会議はいつですか', ['会議']],
])('the content of “%s” is %j', (text, words) => expect(contentOf(text)).toEqual(words));

test('forms of one sentence have the same terms', () => {
  expect(contentTerms('The children bought sofas')).toEqual(contentTerms('A child buys a sofa'));
  expect(contentTerms('Nora lives in the city')).toEqual(contentTerms('Nora lived in a city'));
});

test.each([
  ['It is on Fridays', 'It is on the shelf'],
  ['Это будет в марте', 'Это лежит на полке'],
  ['Das ist nach dem Essen', 'Das liegt auf dem Regal'],
  ['星期三有课', '钥匙在抽屉里'],
])('“%s” tells a time, and “%s” does not', (timed, untimed) => {
  expect([timed, untimed].map((text) => readWords(text).some(tellsTime))).toEqual([true, false]);
});
