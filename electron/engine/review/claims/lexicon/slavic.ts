import type { Lexicon } from './lexicon.ts';

export const ru: Partial<Lexicon> = {
  not: 'не нет никогда нельзя ни избегает бросил бросила перестал перестала',
  without: 'без',
  instead: 'вместо',
  but: 'но а потому_что',
  be: 'это является составляет находится равен проходит',
  became: 'переехал переехала переехали перешёл перешла перешли перенесли перенесён',
  past: 'раньше ранее прежде жил жила работал работала',
  also: 'также тоже иногда',
  self: 'я мой моя мне меня пользователь пользователя пользователю',
  filler: 'всегда сейчас теперь обычно действительно больше в_настоящее_время',
  before: 'до перед',
  after: 'после',
  live: 'живёт живу проживает',
  work: 'работает работаю трудится',
  prefer: 'предпочитает предпочитаю любимый любимая любимое',
  like: 'любит люблю нравится нравятся обожает хочет',
  dislike: 'ненавидит ненавижу',
  single:
    'зовут родился родилась женат замужем водит ездит стоит начинается заканчивается учится хранит хранятся',
  many: 'говорит знает посетил играет читает ест пьёт изучает учит поддерживает аллергия есть умеет владеет',
  numbers: 'два три четыре пять шесть семь восемь девять десять',
  synonyms:
    'короткий краткий лаконичный, тема режим, включён включено !выключен !выключено !отключён !отключено, разрешено !запрещено',
};

export const pl: Partial<Lexicon> = {
  not: 'nie nigdy unika',
  without: 'bez',
  instead: 'zamiast',
  but: 'ale bo',
  be: 'jest są to jestem wynosi',
  became: 'przeprowadził przeprowadziła',
  past: 'kiedyś dawniej wcześniej mieszkał mieszkała pracował pracowała',
  also: 'też także również czasem',
  self: 'ja mój moja użytkownik użytkownika',
  filler: 'zawsze teraz obecnie zwykle zazwyczaj naprawdę',
  before: 'przed',
  live: 'mieszka mieszkam żyje',
  work: 'pracuje pracuję',
  prefer: 'woli wolę preferuje ulubiony ulubiona ulubionym',
  like: 'lubi lubię kocha uwielbia',
  dislike: 'nienawidzi',
  single: 'nazywa urodził urodziła jeździ kosztuje zaczyna kończy',
  many: 'mówi zna odwiedził gra czyta je pije uczy obsługuje uczulony uczulona alergię ma',
  numbers: 'dwa trzy cztery pięć sześć siedem osiem dziewięć dziesięć',
};
