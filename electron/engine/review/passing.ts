// What an entry says that holds only for a while. The cues are model-written, and fullest in English.

import { type Day, dayNumber } from '../../../shared/days.ts';
import type { Span } from '../../../shared/facts.ts';
import type { PassedReason } from '../../../shared/review.ts';
import type { Language } from '../../text/languages.ts';
import { type NamedDay, namedDays } from './dates.ts';

export interface Passing {
  reason: PassedReason;
  /** The last day on which it is taken to hold, in days since 1970. */
  lastDay: number;
  /** The words that say so. */
  span: Span;
}

const MOST_CHARACTERS = 4_000;
const LONGEST_MONTH = 31;

/** `spaced` cues match as whole words, and `unspaced` ones anywhere. */
const cues = (spaced: string, unspaced = '(?!)'): RegExp =>
  new RegExp(`(?<![\\p{L}\\p{N}_/.-])(?:${spaced})(?![\\p{L}\\p{N}_/-])|${unspaced}`, 'iu');

/** A rule or a habit may speak of "today" or of /tmp, and never pass. */
const STANDING = cues(
  'always|never|usually|often|every|each|daily|weekly|monthly|nightly|when(?:ever)?|if|whether|unless|means?|by default|' +
    "by design|do not|don['’]t|avoid|prefers?|immer|nie|jede[nrs]?|wenn|toujours|jamais|chaque|siempre|nunca|cada|" +
    'cuando|sempre|quando|всегда|никогда|обычно|кажд\\p{L}+|если|когда',
  '总是|始终|永远|从不|不要|每|如果|いつも|必ず|毎|항상|매일',
);
const YEARLY = cues(
  'birthdays?|b-?day|born|anniversary|annual(?:ly)?|yearly|(?:every|each) year|name ?day|geburtstag|anniversaire|' +
    'cumpleaños|aniversário|compleanno|verjaardag|рождения|годовщина',
  '生日|纪念日|每年|誕生日|記念日|毎年|생일',
);
/** The day is awaited: an appointment, a deadline or an end. */
const AWAITED = cues(
  'will|going to|plans? to|planned|scheduled|booked|upcoming|due|deadline|until|till|expires?|' +
    'ends|closes|valid|appointment|meeting|interviews?|exam|flight|trip|visit(?:s|ing)?|comes|coming|arriv(?:es?|ing)|' +
    'leav(?:es|ing)|flies|flying|remind(?:er)?|needs? to|ha(?:s|ve) to|must|at \\d\\d?(?::\\d\\d| ?[ap]m)|' +
    'bis|termin|frist|fällig|jusqu\\S+|rendez-vous|échéance|hasta|cita|plazo|vence|até|prazo|entro|scadenza|' +
    'до|срок|дедлайн|встреча|при[её]м|запланирован\\p{L}*',
  '截止|之前|到期|预约|将于|计划|会议|まで|予定|締切|期限|予約|까지|예정|마감',
);
/** Right before a day, these await it. */
const BOUNDS = /\b(?:by|before|through) (?:the |end of |[a-z]+day,? )*$/i;
/** The present tense, which with a year is said only of a day to come. */
const PRESENT =
  /\b(?:is|are|ha(?:s|ve) an?|starts|begins|opens|takes place)\b[^,:]{0,30}\b(?:on|in) (?:[a-z]+day,? )?$/i;
/** A cue counts within so many characters of its day. */
const NEAR = { before: 50, after: 25 };
/** It tells what happened, which stays true. */
const HAPPENED = cues(
  'was|were|had|did|went|came|got|won|met|left|made|took|said|told|sent|wrote|built|bought|sold|ran|began|gave|ago|' +
    '(?<!(?:is|are|be|been) (?:\\w+ )?)(?!booked|planned|scheduled|expected|postponed)\\p{L}{2,}[^e\\P{L}]ed|' +
    'war|wurde|hatte|fue|était|foi|был[аио]?',
  '了|ました|했',
);
/** The day is when something began or was noted, and not when it ends. */
const OPENS =
  /(?:\b(?:since|as of|from|effective|after|updated|verified|seit|ab|depuis|desde)|(?<!\p{L})с|自|从):? ?(?:the |on )?$/iu;

/** With the days for which each is taken to hold. */
const FOR_A_WHILE: [PassedReason, number, RegExp][] = [
  [
    'temporary',
    2,
    /(?<![\w.~-])(?:\/private|\/var)?\/tmp\/[\w.-][^\s,;)]*(?<!\.)|(?:%TEMP%|\\Local\\Temp)\\\S+|\/var\/folders\/\S+/i,
  ],
  [
    'in_progress',
    14,
    cues(
      'wip|in[ -]progress|under ?way|unfinished|half[- ]done|not (?:yet )?(?:started|finished|done)|to-?do(?= ?:)|' +
        '(?:still|left|remains?) to (?:do|be)|next steps?|(?:remaining|pending|blocked|current task)(?= ?:)|' +
        'in the middle of|(?<=^|[.;:] |(?:is|am|are|still|currently|now) )(?:working on|debugging|investigating|troubleshooting)|' +
        'waiting (?:for|on)|awaiting|(?:is|are|still) pending|blocked (?:on|by)|on hold|' +
        'in arbeit|wartet auf|en cours|en attente|en curso|pendiente|em andamento|in corso|в процессе|в работе|жд[её]м',
      '正在|进行中|待办|下一步|尚未完成|作業中|対応中|進行中|진행 ?중|작업 ?중',
    ),
  ],
  [
    'moment',
    30,
    cues(
      'currently|right now|at the moment|at present|for now|for the time being|temporarily|this (?:session|sprint)|' +
        'derzeit|zurzeit|momentan|vorerst|vorübergehend|actuellement|en ce moment|pour le moment|actualmente|por ahora|' +
        'atualmente|por enquanto|attualmente|al momento|momenteel|voorlopig|obecnie|şu anda?|saat ini|сейчас|временно|' +
        'на данный момент|حالي[اً]+|फ़?िलहाल|বর্তমানে',
      '目前|暂时|眼下|今のところ|一時的|当面|현재|당분간|ตอนนี้|ชั่วคราว',
    ),
  ],
];

const CLAUSE_END =
  /(?<!\b\p{Lu}\p{Ll}{0,2}|\d)\.\s|(?<=\d)\.\s(?=\p{Lu}(?!\p{L}+ \d))|[!?;]\s|[。！？；\n]/gu;
const QUOTED = /"[^"]*"|“[^”]*”|«[^»]*»|「[^」]*」/g;

/** The sentence on either side of some words, up to a semicolon. */
function around(text: string, { start, end }: Span): [before: string, after: string] {
  const ends = Array.from(text.matchAll(CLAUSE_END), ({ index = 0, 0: { length } }) => index + length);
  return [
    text.slice(ends.filter((at) => at <= start).at(-1) ?? 0, start),
    text.slice(
      end,
      ends.find((at) => at > end),
    ),
  ];
}

/** It only says when the entry was written: "2026-03-01: …", "… (2026-03-01)". */
const isStamp = (before: string, after: string): boolean =>
  (/^\W*$/.test(before) && /^\s*[:：\]|—–-]/.test(after)) ||
  (/[([（]$/.test(before) && /^[)\]）]/.test(after));

/** Whether the entry looks forward to that day, and so is spent once it has gone by. */
function isAwaited(text: string, named: NamedDay, written: number): boolean {
  const [before, after] = around(text, named);
  const clause = `${before}…${after}`;
  if (OPENS.test(before)) return false;
  if (named.form === 'relative')
    return !STANDING.test(clause) && (named.day > written || !HAPPENED.test(clause));
  if (YEARLY.test(clause) || (named.form === 'yearless' && STANDING.test(clause))) return false;
  // A day's grace, as the writer's clock may be ahead of ours. A whole month may have begun already.
  const isAhead =
    named.day > written + (/\d\D+\d/.test(text.slice(named.start, named.end)) ? 1 : LONGEST_MONTH);
  if (named.form === 'full' && isAhead) return true;
  if (isStamp(before, after) || HAPPENED.test(clause)) return false;
  return (
    AWAITED.test(`${before.slice(-NEAR.before)}…${after.slice(0, NEAR.after)}`) ||
    BOUNDS.test(before) ||
    (named.form === 'full' && PRESENT.test(before))
  );
}

/** `writtenOn` tells a day that was awaited from one that was reported. */
export function readPassing(content: string, language: Language, writtenOn: Day): Passing | undefined {
  const written = dayNumber(writtenOn);
  if (Number.isNaN(written)) return undefined;
  const text = content.slice(0, MOST_CHARACTERS).replace(QUOTED, ({ length }) => '…'.repeat(length));
  const [last] = namedDays(text, language, written)
    .filter((named) => isAwaited(text, named, written))
    .sort((a, b) => b.day - a.day);
  // Work in hand that names its last day holds until then.
  if (last) return { reason: 'date', lastDay: last.day, span: { start: last.start, end: last.end } };
  for (const [reason, days, cue] of FOR_A_WHILE) {
    const match = cue.exec(text);
    const span = match && { start: match.index, end: match.index + match[0].length };
    if (span && !STANDING.test(around(text, span).join('…')))
      return { reason, lastDay: written + days, span };
  }
  return undefined;
}
