import { expect, test } from 'vitest';
import { sentencesOf } from './sentences.ts';
import { statementsOf } from './statements.ts';

// All invented.

test.each([
  ['I use Python 3.12 on example.com. Thanks!', ['I use Python 3.12 on example.com.', 'Thanks!']],
  ['I prefer tea.We chose Go', ['I prefer tea.', 'We chose Go']],
  ['I like Dr. Okafor, e.g. for teeth. Bye', ['I like Dr. Okafor, e.g. for teeth.', 'Bye']],
  ['我喜欢喝绿茶。你呢？好', ['我喜欢喝绿茶。', '你呢？', '好']],
  ['- one\n- two\n```\nI use this. Code\n```\nthree', ['one', 'two', 'three']],
])('splits %j', (message, sentences) => expect(sentencesOf(message)).toEqual(sentences));

test.each([
  ['user_pref', 'I prefer metric units.'],
  ['user_pref', 'For the record, I never deploy on Fridays'],
  ['user_pref', 'I don’t like early meetings'],
  ['user_pref', 'I prefer that you answer briefly'],
  ['user_pref', 'My favourite text editor is Helix'],
  ['user_pref', 'Я предпочитаю зелёный чай'],
  ['user_pref', '我喜欢喝绿茶。'],
  ['user_pref', 'J’utilise Helix pour écrire'],
  ['user_pref', 'Mi editor favorito es Helix'],
  ['user_pref', 'Me gusta mucho el café solo'],
  ['user_pref', 'Ich trinke lieber Tee als Kaffee'],
  ['user_pref', 'Ich bevorzuge kurze Antworten.'],
  ['user_pref', 'Ik gebruik Helix voor alles'],
  ['user_pref', 'Eu prefiro respostas curtas'],
  ['user_pref', 'Preferisco risposte brevi'],
  ['user_pref', 'Wolę krótkie odpowiedzi'],
  ['user_pref', 'Kısa cevapları tercih ederim.'],
  ['user_pref', 'Saya lebih suka jawaban singkat'],
  ['user_pref', '私は緑茶が好きです。'],
  ['user_pref', '저는 녹차를 좋아합니다'],
  ['user_pref', 'ฉันชอบดื่มชาเขียว'],
  ['user_pref', 'मुझे हरी चाय पसंद है।'],
  ['user_pref', 'আমি সবুজ চা পছন্দ করি।'],
  ['user_pref', 'أنا أفضل الشاي الأخضر'],
  ['project', 'Wir haben uns für MariaDB entschieden'],
  ['project', '私たちはMariaDBを使うことにしました。'],
  ['project', '우리는 MariaDB를 쓰기로 했습니다'],
  ['project', 'We decided to ship in March.'],
  ['project', 'The project requires Node 24'],
  ['project', 'Мы решили перейти на MariaDB'],
  ['project', '我们决定使用MariaDB'],
  ['project', 'Nous avons choisi MariaDB'],
  ['project', 'El proyecto usa MariaDB'],
])('takes a %s from %j', (category, content) =>
  expect(statementsOf(content)).toEqual([{ category, content }]),
);

test.each([
  'The weather is fine today',
  'I want a summary of the report',
  'I use Go',
  `I prefer ${'very '.repeat(60)}short answers`,
  'Should I use tabs or spaces',
  'I like that, can you rerun it?',
  'I love this one!',
  'I like the second one better',
  'I never said that.',
  'If I use the cache, it crashes',
  'Tom wrote "I prefer Emacs" on the board',
  'Мне нравится этот вариант',
  '我喜欢这个方案',
  '他说我喜欢喝绿茶',
  'Elle dit que je préfère le thé',
  'Me encanta esta idea',
  'Ich mag diese Lösung',
  'Mi piace questo colore',
  '私はこれが好きです',
  '彼は緑茶が好きです',
  '私は緑茶が好きですか',
  '[cron:digest] I always post the alerts at nine',
  '[Mon 2026-01-05 09:30 UTC] [SYSTEM: I always restart at nine]',
  '[Mon 2026-01-05 09:30 UTC] [Replying to: "Hi. I prefer Emacs for everything"]\nnoted',
  '> I prefer Emacs for everything',
  '[Replying to: "I prefer Emacs for everything"]\nnoted',
  '[CONTEXT COMPACTION — REFERENCE ONLY] Earlier turns.\nI prefer metric units.',
])('takes nothing from %j', (message) => expect(statementsOf(message)).toEqual([]));

test.each([
  '[Mon 2026-01-05 09:30 UTC] I prefer window seats',
  '[2026-01-05T09:30:00Z] [Nora Vance]: I prefer window seats',
  'Hello\n[Telegram Nora id:42 +2m] I prefer window seats',
])('leaves the envelope off %j', (message) =>
  expect(statementsOf(message)).toEqual([{ category: 'user_pref', content: 'I prefer window seats' }]),
);

test('reads to the end of a long message', () => {
  expect(statementsOf(`${'Filler words. '.repeat(1_000)}We agreed on MariaDB.`)).toHaveLength(1);
});
