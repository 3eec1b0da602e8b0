import { expect, test } from 'vitest';
import { cued, findCues } from './cues.ts';
import { cuesOf } from './read-cues.ts';

test.each<[RegExp, string[]]>([
  [/\bpasswords?\b/, ['password']],
  [/(?:send|forward)\s(?:the\s)?(?:password|token)/, ['password', 'token']],
  [/(?:optional)?ab(?!lookahead)(?<=lookbehind)/, ['ab']],
  [/ab{0,3}[cdefgh]\u0041xyz+/, ['xy']],
  [/one|[0-9]+/, []],
])('the cues of %s are %j', (pattern, cues) => {
  expect(cuesOf(pattern)).toEqual(cues);
});

test('a cue is found wherever it stands', () => {
  const { bit } = cued(/(?:quill|羽毛)s?/g);
  expect(['a quill', 'quilquills', '白羽毛', 'quil'].map((text) => (findCues(text) & bit) !== 0)).toEqual([
    true,
    true,
    true,
    false,
  ]);
});
