import type { TierProposal } from '../../../shared/notes.ts';

/** `spaced` cues match as whole words, and not within a name like "code-review". `unspaced` ones match anywhere. */
const cues = (spaced: string, unspaced: string): RegExp =>
  new RegExp(`(?<![\\p{L}\\p{N}_/.-])(?:${spaced})(?![\\p{L}\\p{N}_/-])|${unspaced}`, 'iu');

const STANDING = cues(
  'always|never|(?:from|as of|starting|since) (?:now|today|tomorrow)|going forward|by default|usually|often|' +
    'every|each|when(?:ever)?|if|unless|daily|weekly|\\p{L}+days|permanently|for good|no longer|means?|' +
    'immer|niemals|jede[nrs]?|wenn|ab (?:heute|morgen)|toujours|jamais|chaque|quand|désormais|siempre|nunca|' +
    'cada|cuando|sempre|quando|a partir de|всегда|никогда|обычно|кажд\\p{L}+|если|когда',
  '总是|始终|永远|从不|一律|默认|每|如果|以后|天起|开始|いつも|必ず|常に|毎|から|항상|매일|부터',
);

const PERSONAL = cues(
  'prefers?|likes?|dislikes?|loves?|hates?|name is|lives? in|works? (?:at|as)|speaks?|bevorzugt|' +
    'préfère|prefiere|prefere|предпочитает|любит',
  '喜欢|偏好|住在|好き|좋아',
);

/** Such news outlasts the day that it is told with. */
const LIFE_EVENT = cues(
  'allerg\\p{L}+|diagnos\\p{L}+|pregnan\\p{L}+|baby|born|birthday|anniversary|wedding|married|engaged|' +
    'divorce\\p{L}*|died|passed away|funeral|surgery|transplant|cancer|chemo\\p{L}*|medication|retire\\p{L}*|' +
    'job|career|degree|phd|thesis|dissertation|novel|book|visa|citizenship|mortgage|years?|months?',
  '过敏|确诊|怀孕|生日|结婚|离婚|去世|手术|退休|学位|论文|誕生日|結婚|手術|생일|결혼',
);

/** The whole note is a report of what is being done, so it begins with that. */
const WORK_IN_HAND = new RegExp(
  '^(?:(?:(?:currently|right now|still),? )?(?:(?:debugging|investigating|troubleshooting) (?:the|an?|why) |' +
    '(?:working on|in the middle of) (?:the|this) |blocked on |waiting (?:for|on) .*\\b(?:review|reply|finish|ci|build))|' +
    '(?:currently|right now),? (?:debugging|investigating|fixing|refactoring|reviewing|testing) |' +
    '(?:wip|in progress|to-?do|next step|current task) ?:|' +
    '(?:正在|当前正在)(?:排查|调试|修复|处理)|(?:当前任务|下一步)[:：]|сейчас (?:отлажива|чин|разбира))',
  'iu',
);
const THIS_SESSION = cues('(?:for|during|in) this (?:session|chat|conversation)', '本次会话|这次对话');

const WEEKDAY = '(?:mon|tues|wednes|thurs|fri|satur|sun)day';
/** Not a day gone by: what happened then stays true. */
const NEAR_DAY = cues(
  `today|tonight|tomorrow|this (?:morning|afternoon|evening|week|weekend)|(?:this|until) ${WEEKDAY}|heute|` +
    `morgen|aujourd['’]hui|demain|hoy|hoje|amanhã|сегодня|завтра`,
  '今天|今晚|明天|本周|这周|今日|明日|今週|오늘|내일',
);
/** A state or an errand that is over when its day is. */
const PASSING = cues(
  '(?:is|are|be) (?:out|off|away|down|closed|cancell?ed|delayed|late|busy|unavailable|due|coming)|' +
    'out of (?:order|office)|working from home|meeting|appointment|lunch|dinner|remind|pick up|' +
    'termin|geschlossen|fällt aus|réunion|rendez-vous|fermée?|reunión|cita|cerrad[oa]|reunião|fechad[oa]|' +
    'прид[её]т|встреча|закрыта?|не работает',
  '开会|会议|请假|停电|停水|提醒|会議|休み|회의',
);

const LONGEST_PASSING = 160;
const QUOTED = /"[^"]*"|“[^”]*”|«[^»]*»|「[^」]*」|`[^`]*`/g;
const SECOND_CLAIM =
  /[.!?] +\S|[。！？;；，\n]\s*\S|(?<!^right now|^currently),\s| (?:and|but|because|so|[—–-]) /i;

/**
 * Proposes a tier from the wording. Losing a lasting note costs far more than keeping a passing one, so it
 * is core unless it is one short claim that plainly passes.
 */
export function classify(text: string): TierProposal {
  const core = (reason: string): TierProposal => ({ tier: 'core', reason });
  if (STANDING.test(text)) return core('It reads as a standing rule or a habit.');
  if (PERSONAL.test(text)) return core('It reads as a preference or says who someone is.');
  if (text.length > LONGEST_PASSING || SECOND_CLAIM.test(text))
    return core('It says several things, and some may last.');
  if (LIFE_EVENT.test(text)) return core('It may matter for a long time.');
  const said = text.replace(QUOTED, '…');
  if (WORK_IN_HAND.test(said) || THIS_SESSION.test(said))
    return { tier: 'session', reason: 'It is about work in hand.' };
  if (/^(?:temporar(?:y|ily)|temp|one-off) ?:/i.test(said) || (NEAR_DAY.test(said) && PASSING.test(said)))
    return { tier: 'ephemeral', reason: 'It is tied to a day, or says that it is temporary.' };
  return core('Nothing in it says that it will pass.');
}
