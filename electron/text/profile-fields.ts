import { memo } from './memo.ts';
import { keyOf } from './tokens.ts';
import type { Word } from './words.ts';

/**
 * The fields of a contact card whose label shares no word with the way that one asks for them: the verbs and
 * nouns of the question, then the labels.
 * Model-written, in English, Spanish, French, Portuguese, Italian, German, Dutch, Russian, Chinese, Japanese and Korean.
 */
const FIELDS = [
  {
    asked: `live living based located reside city town country home vivo vive habite moro mora abito abita wohne
      wohnt woon woont живу живёт живет город 住 住在 住ん 住む 住んで 살아 살아요 살지 사는 살고`,
    labels: `location residence city town country home address based lives ubicación ciudad país localisation
      ville pays lieu localização cidade città residenza wohnort standort stadt woonplaats locatie город страна
      местоположение локация адрес 位置 所在地 城市 居住地 住址 地点 住所 위치 거주지 주소 지역`,
  },
  {
    asked: `work job living profession occupation trabajo trabaja travaille métier trabalho trabalha lavoro lavora
      arbeite arbeitet beruf werk werkt работаю работает профессия 工作 上班 职业 仕事 働い 働く 일해 직업 직장`,
    labels: `occupation work job profession role employer company workplace profesión ocupación empresa métier
      employeur profissão professione beruf arbeitgeber firma beroep werkgever профессия должность работа
      компания 职业 职位 公司 職業 勤務先 会社 직업 직장 회사`,
  },
  {
    asked:
      'called call llamo llama appelle chamo chama chiamo chiama heiße heißt heet зовут 叫 名字 名前 이름',
    labels: 'name nickname nombre nom prénom nome naam имя 姓名 名字 称呼 名前 氏名 이름 호칭',
  },
  {
    asked: `born birthday nací nació cumpleaños né née anniversaire nasci aniversário nato nata geboren geburtstag
      родился родилась 出生 生日 生まれ 誕生日 태어났어 생일`,
    labels: `birthday birthdate birthplace birth dob born cumpleaños nacimiento naissance nascimento nascita
      geburtstag geburtsdatum geboortedatum рождения 生日 出生 誕生日 生年月日 생일 생년월일`,
  },
  {
    asked:
      'speak speaks hablo habla parle falo fala parlo parla spreche spricht spreek говорю говорит 話す 話せる',
    labels:
      'language languages idioma idiomas langue langues língua lingua sprache sprachen taal язык языки 语言 言語 언어',
  },
];

const listOf = (words: string): string[] => words.split(/\s+/);
const askedBy = memo((at) => new Set(listOf(FIELDS[Number(at)]?.asked ?? '').map(keyOf)));

/** The labels under which the answer to a question with this word may stand: "Location" for "live". */
export const labelsFor = ({ key }: Word): string[] =>
  FIELDS.flatMap(({ labels }, at) => (askedBy(String(at)).has(key) ? listOf(labels) : []));
