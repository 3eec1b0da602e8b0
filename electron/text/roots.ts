import type { Language } from './languages.ts';
import { memo } from './memo.ts';
import { stemsOf } from './stems.ts';

const SHORTEST_ROOT = 3;

const RUSSIAN_PREFIX = /^(?:пере|при|про|под|раз|рас|вы|за|на|по|от|об|до|из|ис|со|с|у|о)(?=...)/;
const RUSSIAN_VERB = /(?:ть|[аеиуяы]л[аио]?|[аеиуюя]т)(?:ся|сь)?$/;
const RUSSIAN_ACTION = /(?:[^аеиоуыэюя]к(?:[аеиу]|ой|ам|ах|ами)|[ае]ни(?:[еяюийя]|ем|ях))$/;
const RUSSIAN_SUFFIX =
  /(?<=...)(?:[аи]тельств|[аи]тельн|[аи]тель|ическ|ировк|ирова|ир|овани|ован|овк|ова|ыва|ива|ени|ани|ен|ан|ител|ател|тел|ник|ниц|щик|чик|ост|еств|ств|еск|ск|ечк|очк|ок|ек|ик|ов|ев|ац|ашн|[ае]ж|еб|к|н|[аеиуыя]т|[аеиоуыья])$/;
// Consonants that take turns at the end of one root: платить, плачу; возить, вожу.
const RUSSIAN_TURNS: Record<string, string> = { ч: 'тк', ж: 'дзг', ш: 'сх', щ: 'г' };
// Other ways in which a root's end varies: обновление, настройка, выбор, пускать, обсуждение.
const RUSSIAN_VARIANTS: [RegExp, string][] = [
  [/(?<=..[бвмп])л$/, ''],
  [/(?<=...)й$/, ''],
  [/(?<=.б)[еио]р$/, 'р'],
  [/(?<=..с)к$/, 'т'],
  [/(?<=..)жд$/, 'д'],
];

// Roots that change their shape behind a verb's prefix: переезд and переехать, вход and вошли.
const RUSSIAN_SHAPES = [
  'езд езж ех',
  'ход хож шел шл йт йд',
  'вод вед вел вест',
  'воз вез',
  'нос нес',
  'бор бир бер бр',
  'лож лаг',
  'ним ня нял',
  'зыв зов зв',
  'сыл сл',
  'прос праш',
].map((shapes) => shapes.split(' '));
const RUSSIAN_SHAPED = new RegExp(
  `^(пере|пред|при|про|под|раз|вы|за|на|по|от|об|до|в|с|у)[оъ]?(${RUSSIAN_SHAPES.flat().join('|')})$`,
);
/** What opens many compounds: автосервис is a kind of сервис. */
const RUSSIAN_OPENING = /^(?:авто|авиа|аудио|видео|вело|кино|микро|мото|радио|теле|фото|электро)(?=.{4})/;

function otherShapes(root: string): string[] {
  const [, prefix, shape = ''] = RUSSIAN_SHAPED.exec(root) ?? [];
  if (!prefix) return [];
  const links = /[аеоуиы]$/.test(prefix) ? [''] : ['', 'о', 'ъ'];
  const shapes = RUSSIAN_SHAPES.find((group) => group.includes(shape)) ?? [];
  return links.flatMap((link) => shapes.map((other) => prefix + link + other));
}

function russianRoots(word: string): string[] {
  const stems = [word, ...stemsOf(word, 'ru'), ...stemsOf(word.replace(RUSSIAN_OPENING, ''), 'ru')];
  const roots = stems.flatMap((stem) => {
    const once = stem.replace(RUSSIAN_SUFFIX, '');
    return [stem, once, once.replace(RUSSIAN_SUFFIX, '')];
  });
  // A prefix makes a verb's other aspect, or its noun. Three letters left of any other word are too often chance.
  const unprefixed = roots
    .map((root) => root.replace(RUSSIAN_PREFIX, ''))
    .filter((root) => root.length > SHORTEST_ROOT || RUSSIAN_VERB.test(word) || RUSSIAN_ACTION.test(word));
  const turned = roots
    .filter((root) => root.length > SHORTEST_ROOT)
    .flatMap((root) => [...(RUSSIAN_TURNS[root.slice(-1)] ?? '')].map((last) => root.slice(0, -1) + last));
  const varied = roots.flatMap((root) => RUSSIAN_VARIANTS.map((rule) => root.replace(...rule)));
  return [...roots, ...unprefixed, ...turned, ...varied, ...roots.flatMap(otherShapes)];
}

/** An Arabic root is its consonants: plurals and verbal nouns change the vowels between them. */
const arabicRoots = (word: string): string[] =>
  stemsOf(word, 'ar').map((stem) => stem.replace(/^م(?=...)/, '').replace(/[اوي]/g, ''));

/** Separable verbs: "umziehen" is "ziehen … um" in a sentence. */
const PARTICLE = {
  de: /^(?:ab|an|auf|aus|ein|mit|nach|um|vor|weg|zu|zuruck)(?=....)/,
  nl: /^(?:aan|af|in|mee|op|uit|terug)(?=....)/,
};

/** Elsewhere a derived word is its base with a short ending: allergi|c, nata|cion. */
function trimmedStems(word: string, language: Language): string[] {
  const stems = stemsOf(word, language).filter((stem) => stem.length > SHORTEST_ROOT);
  const bases =
    language === 'de' || language === 'nl' ? stems.map((stem) => stem.replace(PARTICLE[language], '')) : [];
  const trimmed = stems.flatMap((stem) => [1, 2, 3].map((cut) => stem.slice(0, -cut)));
  return [...stems, ...bases, ...trimmed.filter((stem) => stem.length >= 5)];
}

function findRoots(word: string, language: Language): string[] {
  if (language === 'ru') return russianRoots(word);
  if (language === 'ar') return arabicRoots(word);
  // English has a dictionary of derived words, and Korean stems are counted in letters of a syllable.
  return language === 'en' || language === 'ko' ? [] : trimmedStems(word, language);
}

const rootsIn = memo((language) =>
  memo((word) =>
    [...new Set(findRoots(word, language as Language))].filter((root) => root.length >= SHORTEST_ROOT),
  ),
);

/** The roots that a folded word may have. Words that share one, as решение and решили do, are akin. */
export const rootsOf = (word: string, language: Language): string[] => rootsIn(language)(word);
