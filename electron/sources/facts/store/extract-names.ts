import {
  codePoints,
  collapseWhitespace,
  splitOnWhitespace,
  strip,
  trim,
} from '../../../../shared/unicode.ts';

export interface Extracted {
  names: string[];
  /** From "X aka Y". */
  aliases: { name: string; alias: string }[];
}

export type NameProblem = 'length' | 'letters' | 'characters' | 'address';

const wordSet = (words: string): Set<string> => new Set(words.split(' '));

const FUNCTION_WORDS = wordSet(
  'the a an my our your his her its their this that these those so and but or if when while then also in on at ' +
    'for from to with by of as after before since every each is are was were do does did we he she it they you ' +
    'мой моя мое моё мои наш наша наше наши ваш ваша его ее её их этот эта это эти тот та но если когда так ' +
    'на по для от из за при после мы он она они вы ты',
);
const GREETINGS = wordSet(
  'hi hello hey thanks bye goodbye ok okay yes no привет здравствуйте спасибо пока да нет',
);

const PART = '\\p{Lu}\\p{M}*(?:\\p{Ll}\\p{M}*)+';
const WORD = `${PART}(?:-${PART})*`;
const RUN = new RegExp(`(?<![\\p{L}\\p{N}_-])${WORD}(?:[ \\t\\xa0]+${WORD})+(?![\\p{L}\\p{N}_])`, 'gu');
const QUOTED =
  /"([^"\n]{2,60})"|«([^«»\n]{2,60})»|„([^„“”\n]{2,60})[“”]|“([^“”\n]{2,60})”|[「『《]([^」』》\n]{2,60})[」』》]|(?<![\p{L}\p{N}])['‘]([^'‘’\n]{2,60})['’](?![\p{L}\p{N}])/gu;
const CODE = /```[\s\S]*?```|`[^`\n]*`/g;
const AKA = /(?<=[\s(])(?:aka|a\.k\.a\.?|also known as)\s/gi;
const ANY_WORD = '[\\p{L}\\p{N}][\\p{L}\\p{N}\\p{M}_-]*';
const CAPITALS = `\\p{Lu}[\\p{L}\\p{N}\\p{M}_-]*(?: \\p{Lu}[\\p{L}\\p{N}\\p{M}_-]*){0,4}`;
const BEFORE_AKA = new RegExp(`(?<![\\p{L}\\p{N}])(${CAPITALS}|${ANY_WORD})["»”']?[ ,(]+$`, 'u');
const AFTER_AKA = new RegExp(`^ *(?:["«“']([^"»”'\\n]+)["»”']|(?:the )?(${CAPITALS}|${ANY_WORD}))`, 'u');
/** Enough to hold the longest name with its punctuation. */
const AKA_REACH = 70;

export const tidyName = (name: string): string => trim(collapseWhitespace(name));

/** Why this cannot be an entity's name, if so. A name that someone declared needs only one letter. */
export function nameProblem(name: string, declared: boolean): NameProblem | undefined {
  const length = codePoints(name);
  if (length < 2 || length > 60) return 'length';
  if (/[=/\\@<>{}[\]|`,\p{Cc}\p{Cs}]/u.test(name)) return 'characters';
  if (/\d{1,3}(\.\d{1,3}){3}/.test(name)) return 'address';
  const letters = name.match(/[\p{L}\p{M}]/gu)?.length ?? 0;
  return letters < (declared ? 1 : 0.6 * length) ? 'letters' : undefined;
}

function withoutLeadingFunctionWord(phrase: string): string[] {
  const words = splitOnWhitespace(phrase);
  return FUNCTION_WORDS.has(words[0]?.toLowerCase() ?? '') ? words.slice(1) : words;
}

const runsIn = (text: string): string[] =>
  (text.match(RUN) ?? [])
    .map(withoutLeadingFunctionWord)
    .filter((words) => words.length >= 2 && words.length <= 5)
    .map((words) => words.join(' '));

const quotedIn = (text: string): string[] =>
  [...text.matchAll(QUOTED)]
    .map((match) => strip(tidyName(match.slice(1).join('')), ' ,;:!?').replace(/\.$/, ''))
    .filter((span) => {
      const words = span.split(' ');
      const plain = /^[\p{Ll} ]+$/u.test(span) || /^v?\d+(\.\d+)+/i.test(span);
      return words.length <= 3 && !plain && !GREETINGS.has(words[0]?.toLowerCase() ?? '');
    });

export function aliasesIn(text: string): Extracted['aliases'] {
  return [...text.matchAll(AKA)].flatMap(({ 0: marker, index }) => {
    const before = BEFORE_AKA.exec(text.slice(Math.max(0, index - AKA_REACH), index))?.[1] ?? '';
    const after = AFTER_AKA.exec(text.slice(index + marker.length, index + marker.length + AKA_REACH));
    const name = withoutLeadingFunctionWord(before).join(' ');
    const alias = tidyName(after?.[1] ?? after?.[2] ?? '');
    return nameProblem(name, false) || nameProblem(alias, false) ? [] : [{ name, alias }];
  });
}

/** The names that the plugin finds in a text without knowing any. */
export function extractNames(text: string): Extracted {
  const prose = text.replace(CODE, '\n');
  const names = [...runsIn(prose), ...quotedIn(prose)].filter((name) => !nameProblem(name, false));
  return { names: [...new Set(names)], aliases: aliasesIn(prose) };
}

/** The same for the provider bundled with Hermes, which takes any quote and both sides of an "aka". */
export function extractBundledNames(text: string): Extracted {
  const runs = text.match(/(?<![\p{L}\p{N}_])[A-Z][a-z]+(?:\s+[A-Z][a-z]+)+(?![\p{L}\p{N}_])/gu) ?? [];
  const quoted = [/"([^"]+)"/g, /'([^']+)'/g].flatMap((quotes) =>
    [...text.matchAll(quotes)].map((match) => match[1] ?? ''),
  );
  const sides = (text.match(/[\p{L}\p{N}_\s]+/gu) ?? []).flatMap((clause) => {
    const parts = clause.split(/\s(?:aka|also known as)\s/i);
    return parts.length > 1 ? parts : [];
  });
  return { names: [...new Set([...runs, ...quoted, ...sides].map(trim).filter(Boolean))], aliases: [] };
}
