import { expect, test } from 'vitest';
import { ownSentences } from './own-words.ts';
import { restates, statementsOf } from './statements.ts';

const says = (memory: string, message: string, speaker: string | null = null): boolean =>
  ownSentences(message).some((sentence) =>
    statementsOf(memory).some((one) => restates(sentence, one, speaker)),
  );

test.each([
  [
    'User drinks green tea every morning',
    'As always, I drank green tea this morning',
    'I no longer drink green tea',
  ],
  ['El usuario vive en Sevilla', 'Recuerda que vivo en Sevilla', 'Ya no vivo en Sevilla'],
  ["L'utilisateur habite à Lyon", "Tu sais que j'habite à Lyon", "Je n'habite pas à Lyon"],
  ['O usuário bebe chá verde', 'Eu bebo chá verde todos os dias', 'Eu não bebo chá verde'],
  ["L'utente è allergico alle nocciole", 'Sono allergico alle nocciole', 'Non sono allergico alle nocciole'],
  ['Der Nutzer trinkt grünen Tee', 'Ich trinke gern grünen Tee', 'Ich trinke keinen grünen Tee'],
  ['De gebruiker woont in Utrecht', 'Ik woon nog steeds in Utrecht', 'Ik woon niet in Utrecht'],
  ['Użytkownik lubi zieloną herbatę', 'Bardzo lubię zieloną herbatę', 'Nie lubię zielonej herbaty'],
  ['Kullanıcı yeşil çay içiyor', 'Her sabah yeşil çay içiyorum', 'Yeşil çay içmiyorum'],
  ['Pengguna suka teh hijau', 'Saya sangat suka teh hijau', 'Saya tidak suka teh hijau'],
  ['Пользователь любит зелёный чай', 'Я очень люблю зеленый чай', 'Я не люблю зелёный чай'],
  ['المستخدم يحب الشاي الأخضر', 'أنا أحب الشاي الأخضر', 'أنا لا أحب الشاي الأخضر'],
  ['उपयोगकर्ता को हरी चाय पसंद है', 'मुझे हरी चाय पसंद है', 'मुझे हरी चाय पसंद नहीं है'],
  ['ব্যবহারকারী সবুজ চা পছন্দ করেন', 'আমি সবুজ চা পছন্দ করি', 'আমি সবুজ চা পছন্দ করি না'],
  ['사용자는 녹차를 좋아한다', '저는 녹차를 좋아해요', '저는 녹차를 안 좋아해요'],
  ['ผู้ใช้ชอบดื่มชาเขียว', 'ฉันชอบดื่มชาเขียวมาก', 'ฉันไม่ชอบดื่มชาเขียว'],
  ['用户喜欢喝绿茶', '我很喜欢喝绿茶，有什么推荐吗？', '我不喜欢喝绿茶'],
  ['ユーザーは毎朝緑茶を飲む', '私は今朝も緑茶を飲みました', '私は緑茶を飲みません'],
])('"%s" is said again, but not by its opposite', (memory, again, opposite) => {
  expect([says(memory, again), says(memory, opposite)]).toEqual([true, false]);
});

test.each([
  ['User lives in Leeds', 'No, I live in Leeds.'],
  ['User lives in Leeds', 'Don’t forget I live in Leeds'],
  ['User is vegetarian', "I'm vegetarian, so which of these can I eat?"],
  ['User is allergic to shellfish', 'Do not book the oyster bar because I am allergic to shellfish'],
  ['User does not eat pork', "I don't eat pork"],
  ['User prefers dark roast coffee', 'Order more beans. Dark roast coffee is my favourite!'],
  ['User prefers dark roast coffee from Ethiopia', 'Had my dark roast coffee again today'],
  ['Ines Calder lives in Turin, near the river', 'I live in Turin'],
  ['The staging server runs on port 8022', 'ssh to the staging server on port 8022 and restart it'],
  ['Host kestrel; deploys go out on Tuesdays', 'Remember that deploys go out on Tuesday'],
  ["User's dog Biscuit needs insulin twice a day", 'Biscuit needs his insulin before we leave'],
  ["User's daughter Mia plays the cello", 'Mia has to play the cello at school'],
  ['User lives in Leeds', '[Replying to: "Where to?"]\n\nI live in Leeds'],
])('"%s" is said by "%s"', (memory, message) => expect(says(memory, message)).toBe(true));

test.each([
  ['User lives in Leeds', 'My sister lives in Leeds'],
  ['User lives in Leeds', 'I used to live in Leeds'],
  ['User lives in Leeds', 'I live in York'],
  ['User lives in Leeds', 'Forget that I live in Leeds'],
  ['User lives in Leeds', 'Do I live in Leeds?'],
  ['User lives in Leeds', 'Book a train to Leeds'],
  ['Nora is allergic to peanuts', 'Tom is allergic to peanuts'],
  ['User is allergic to peanuts', 'I am allergic to cats'],
  ['User likes green tea', 'I like green cars'],
  ['User likes green tea', 'I hate green tea'],
  ['User does not eat pork', 'I eat pork'],
  ['The staging server runs on port 8022', 'The staging server runs on port 9000'],
  ['User lives in Leeds', '> I live in Leeds'],
  ['User lives in Leeds', '[Replying to: "I live in Leeds"]'],
  ['User lives in Leeds', 'Hello\n\n<memory-context>\n- User lives in Leeds\n</memory-context>'],
  ['User lives in Leeds', '[CONTEXT COMPACTION — REFERENCE ONLY] Earlier turns.\nUser lives in Leeds.'],
  ['User lives in Leeds', '[IMPORTANT: The user has invoked the "x" skill.]\n\nUser lives in Leeds.'],
  ['User lives in Leeds', '```\nUser lives in Leeds\n```'],
  ['User likes green tea', 'See https://example.com/like-green-tea'],
])('"%s" is not said by "%s"', (memory, message) => expect(says(memory, message)).toBe(false));

test('"I" is the named person, unless the speaker is known to be another', () => {
  const said = (speaker: string): boolean =>
    says('Nora is allergic to peanuts', 'I am allergic to peanuts', speaker);
  expect([said('Nora Holt'), said('Tom')]).toEqual([true, false]);
});
