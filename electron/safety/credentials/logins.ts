// Secrets that are given with no word such as "password": after a user name, or as what opens something.
import { type Hit, matches } from '../codes.ts';
import { cued } from '../cues.ts';
import { anyOf, pattern } from '../lexicon.ts';
import type { Reading } from '../reading.ts';
import { grade } from './values.ts';

const LOGIN = anyOf({
  en: 'log-?[io]ns?(?: details| info| data)?|sign-in(?: details)?|user(?:name)? ?/ ?pass|account(?= is [a-z]{2,20}:\\S)',
  es: 'datos de acceso',
  de: '(?:anmelde|login)daten',
  ru: 'логин',
  zh: '登录信息|账号',
  ja: 'ログイン(?:情報)?',
});
const WHERE = '(?: (?:for|to|on|at|für|para|pour|do|от|для)(?: [^\\s:]{1,30}){1,4}?)?';
const IS = '(?: (?:is|are|was|ist|sind|es|est) | ?(?:[:=—]|是|は) ?| )';
const USER = '[\\w.@+-]{2,60}';
const VALUE = '([^\\s/]{6,80}?)(?=[.,;)]?(?:\\s|$)|。)';

const PAIR = cued(pattern(`${LOGIN}${WHERE}${IS}${USER}(?: ?/ ?|:|(, ))${VALUE}`, 'g'));
const SIGN_IN = cued(
  pattern(`\\b(?:log|sign)(?:s|ged|ed)? ?[io]n(?:to)? ~as ${USER} (with|using) ${VALUE}`, 'g'),
);
const OPENS = cued(
  pattern(
    '\\b(?:(?:unlock|disarm)(?:s|ed)? ~(?:with|using)(?: the)?(?: code)?|open(?:s|ed)? ~with(?: the)? code|(?:bike |pad|key)lock is) (\\d{4,10}[#*]?)(?=[.,;]?$|[.,;] | (?:and|or|then) )',
    'g',
  ),
);

/** After a slash or a colon, letters with a digit will do. After a comma or a word, so might another name. */
function isPassword(value: string, isLoose: boolean): boolean {
  if (grade(value, value) !== 'strong' || !/\d/.test(value) || !/[a-z]/i.test(value)) return false;
  const isMixed = /[!#$%&*?@^]/.test(value) || (/[A-Z]/.test(value) && /[a-z]/.test(value));
  return isMixed || (!isLoose && /^[a-z]+\d+$/.test(value));
}

export function unnamedSecrets(reading: Reading): Hit[] {
  return [PAIR, SIGN_IN, OPENS].flatMap((rule) =>
    (reading.mayMatch(rule) ? matches(reading.text, rule.pattern) : []).flatMap((match): Hit[] => {
      const end = match.index + match[0].length;
      const span = { start: end - (match.at(-1)?.length ?? 0), end };
      const isSecret = rule === OPENS || isPassword(reading.writtenAt(span), match[1] !== undefined);
      return isSecret ? [{ code: 'credential_value', ...span }] : [];
    }),
  );
}
