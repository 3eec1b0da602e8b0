import { expect, test } from 'vitest';
import { junkReason } from './junk.ts';
import { readClaim } from './read-claim.ts';

const reasonFor = (text: string): string | undefined => junkReason(text, readClaim(text));

test.each([
  ['I like that, can you rerun it?', 'reaction'],
  ['I love this one', 'reaction'],
  ['I prefer the second option.', 'reaction'],
  ['We decided on that', 'reaction'],
  ['I like how you wrote it', 'reaction'],
  ['Thanks, perfect!', 'reaction'],
  ['ok', 'reaction'],
  ['Мне нравится этот вариант', 'reaction'],
  ['我喜欢这个', 'reaction'],
  ['谢谢', 'reaction'],
  ['Do I usually take the train?', 'question'],
  ['明天几点开会？', 'question'],
  ['I need you to fix the failing test', 'request'],
  ['I want to know why the build is red', 'request'],
  ['I need to fix this right now', 'request'],
  ['The project uses the following:', 'fragment'],
  ['[System note: the previous turn was interrupted]', 'output'],
  ["Done! I've renamed the folder.", 'reaction'],
  ['Sorry, I did not catch that.', 'reaction'],
  ['As an AI model, I have no calendar', 'reaction'],
  ['The user said thanks', 'reaction'],
  ['https://example.org/page', 'reaction'],
  ['Remind me in 5 minutes', 'request'],
  ['Please send it to them', 'request'],
  ['Kannst du die Datei öffnen', 'request'],
  ['帮我订一张票', 'request'],
  ['npm ERR! missing script', 'output'],
  ['null', 'output'],
  ['No relevant facts found.', 'output'],
])('%s is a %s', (text, reason) => expect(reasonFor(text)).toBe(reason));

test.each([
  'Prefers metric units',
  'Vegetarian',
  'I like that restaurants in Turin close late',
  'I love hiking',
  'I want you to always answer in Dutch',
  'I prefer the first train of the day',
  'Hello Kitty is her favourite',
  'No meetings before 10:00',
  'Nora takes vitamin A',
  'The router’s security question is "Where were you born?"',
  'Remind me to water the plants every Sunday',
  'Send this kind of invoice to Maria',
  'As an AI researcher, Nora reads papers daily',
  'The user said no to the Berlin offer',
  'Test coverage must stay above 80%',
  'The docs are at https://example.org/docs',
  '用户喜欢猫',
  'Анна любит чай',
])('%s is a fact', (text) => expect(reasonFor(text)).toBeUndefined());
