import { addDays, type Day } from '../../../shared/days.ts';

/** Longer phrases first, so that "the day after tomorrow" is not read as "tomorrow". */
const DAYS_AHEAD: Record<string, number> = {
  'day after tomorrow': 2,
  'day before yesterday': -2,
  today: 0,
  tonight: 0,
  tomorrow: 1,
  yesterday: -1,
  послезавтра: 2,
  позавчера: -2,
  сегодня: 0,
  завтра: 1,
  вчера: -1,
};

const LEFT_ALONE = [
  /```[\s\S]*?```|`[^`\n]*`/,
  /\b[a-z][a-z+]{1,20}:\/\/\S+|\bwww\.\S+/,
  /"[^"\n]*"|«[^»\n]*»|[“„][^“”\n]*[“”]|(?<![\p{L}\p{N}])['‘][^'‘’\n]*['’](?![\p{L}\p{N}])/u,
].map(({ source }) => source);
// Not a part of a file name, a path or an identifier.
const WORD = String.raw`(?<![\p{L}\p{N}_/.@#-])(${Object.keys(DAYS_AHEAD).join('|')})(?:['’]s)?(?![\p{L}\p{N}_/(-]|\.[\p{L}\p{N}])`;
const SCAN = new RegExp([...LEFT_ALONE, WORD].join('|'), 'giu');

const MONTH =
  'jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|' +
  'января|февраля|марта|апреля|мая|июня|июля|августа|сентября|октября|ноября|декабря';
const DATE_FOLLOWS = new RegExp(
  String.raw`^[\s,:(–—-]*(?:is |on |the |\p{L}+day,? )*(?:\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{2,4}|\d\d?(?:st|nd|rd|th)? (?:of )?(?:${MONTH})(?!\p{L})|(?:${MONTH})\.? \d)`,
  'iu',
);
/** "USA Today" is a name. */
const IN_A_NAME = /\p{Lu}\p{L}* \p{Lu}$/u;

/** A fact outlives the day it was written on, so "tomorrow" becomes "tomorrow (2027-03-05)". */
export function pinRelativeDays(text: string, today: Day): { text: string; days: Day[] } {
  const days: Day[] = [];
  const pinned = text.replace(SCAN, (match, word: string | undefined, at: number) => {
    const ahead = DAYS_AHEAD[word?.toLowerCase() ?? ''];
    if (ahead === undefined || IN_A_NAME.test(text.slice(0, at + 1))) return match;
    if (DATE_FOLLOWS.test(text.slice(at + match.length))) return match;
    days.push(addDays(today, ahead));
    return `${match} (${days.at(-1)})`;
  });
  return { text: pinned, days };
}
