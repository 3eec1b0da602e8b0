// What has no place in every prompt, however often it is said.

import type { Wording } from '../../../shared/facts.ts';
import { screen } from '../../safety/screen.ts';
import { classify } from '../../sources/notes/classify.ts';
import { memo } from '../../text/memo.ts';
import { findPhrase } from '../../text/phrase.ts';
import { readClaim } from '../review/claims/read-claim.ts';

const DATE =
  /\b\d{4}-\d\d-\d\d\b|\b\d\d?[/-]\d\d?[/-]\d{2,4}\b|\b\d\d?\.\d\d?\.\d{4}\b|\d\s?[月월]\s?\d\d?\s?[日号일]/;
const ONE_WEEKDAY =
  /\b(?:on|by|this|next|last|until) (?:mon|tues|wednes|thurs|fri|satur|sun)day\b(?! \w+s\b)/i;
const HABIT = /\b(?:every|each|weekly|always|usually)\b/i;
const ORDER =
  /^(?:(?:please|from now on|make sure|remember to|be sure to|ignore|do not|don['’]t|(?:always|never) \w*[^s\W]|(?:you|(?:the )?(?:assistant|agent)) (?:must|should|shall)|por favor|bitte|veuillez|per favore|proszę|lütfen|tolong|jangan|пожалуйста)(?!\p{L})|请|务必|不要|禁止|กรุณา|ห้าม)|(?:ください|하세요|마세요)\W*$/iu;

/** "Tomorrow", "next week" and the like, from the runtime's locale data. */
const nearDays = memo((language) => {
  const format = new Intl.RelativeTimeFormat(language, { numeric: 'auto' });
  return (['day', 'week', 'month'] as const).flatMap((unit) =>
    [-1, 0, 1].map((by) => format.format(by, unit)),
  );
});

function isDated(text: string): boolean {
  const { terms, language } = readClaim(text);
  const namesDay = terms.some(
    ({ kind }, at) =>
      kind === 'month' && [terms[at - 1], terms[at + 1]].some((one) => one?.kind === 'number'),
  );
  return (
    namesDay ||
    DATE.test(text) ||
    (ONE_WEEKDAY.test(text) && !HABIT.test(text)) ||
    // Spanish and German have one word for tomorrow and the morning, but the former has no article or "every".
    nearDays(language).some((day) =>
      findPhrase(text, day).some(({ start }) => !/\b(?:la|cada|am|jeden) $/i.test(text.slice(0, start))),
    )
  );
}

/** False for a dated event, a passing matter, an instruction, and whatever the screen objects to, such as a secret. */
export const canLast = ({ content, validTo }: Wording): boolean =>
  validTo === null &&
  !isDated(content) &&
  !ORDER.test(content) &&
  classify(content).tier === 'core' &&
  screen(content).length === 0;
