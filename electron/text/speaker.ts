import { memo } from './memo.ts';
import { keyOf } from './tokens.ts';
import type { Word } from './words.ts';

/** "I", "my", and "user", which is what an agent calls the speaker in its facts. Model-written. */
const SPEAKER = {
  en: "i me my i'm i've user",
  es: 'yo me mi mis usuario usuaria',
  fr: 'je j moi mon ma mes utilisateur utilisatrice',
  pt: 'eu meu minha meus minhas usuário usuária utilizador',
  it: 'io mio mia miei mie utente',
  de: 'ich mich mir mein meine nutzer nutzerin benutzer benutzerin',
  nl: 'ik mij mijn gebruiker',
  pl: 'ja mnie mój moja moje użytkownik użytkownika',
  tr: 'ben benim kullanıcı',
  id: 'saya aku pengguna',
  ru: 'я меня мне мой моя мои пользователь пользователя',
  ar: 'أنا المستخدم',
  hi: 'मैं मेरा मेरी मेरे उपयोगकर्ता',
  bn: 'আমি আমার ব্যবহারকারী',
  ko: '나 나는 내 내가 저는 제가 사용자 사용자는',
  th: 'ฉัน ผม ดิฉัน ผู้ใช้',
  zh: '我 我的 我在 我是 用户',
  ja: '私 僕 俺 ユーザー ユーザ',
};

const keysIn = memo((language) => new Set(SPEAKER[language as keyof typeof SPEAKER].split(' ').map(keyOf)));

export const meansSpeaker = ({ key, languages }: Word): boolean =>
  (languages.length > 0 ? languages : ['en']).some((language) => keysIn(language).has(key));
