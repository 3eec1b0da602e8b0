import type { TierProposal } from '../../../shared/notes.ts';

/** `spaced` cues match as whole words. `unspaced` ones, for scripts without spaces, match anywhere. */
const cues = (spaced: string, unspaced: string): RegExp =>
  new RegExp(`(?<![\\p{L}\\p{N}])(?:${spaced})(?![\\p{L}\\p{N}])|${unspaced}`, 'iu');

const WEEKDAY = '(?:mon|tues|wednes|thurs|fri|satur|sun)day';

/** The first that matches decides. A standing rule comes first, as losing one costs the most. */
const RULES: (TierProposal & { cue: RegExp })[] = [
  {
    tier: 'core',
    reason: 'It reads as a standing rule or a habit.',
    cue: cues(
      'always|never|from now on|by default|usually|every|whenever|allergic|immer|niemals|toujours|jamais|' +
        'siempre|nunca|sempre|всегда|никогда|обычно',
      '总是|永远|从不|每天|每周|过敏|いつも|必ず|毎日|항상',
    ),
  },
  {
    tier: 'session',
    reason: 'It is about work in hand.',
    cue: cues(
      'right now|for now|at the moment|currently \\p{L}+ing|working on|in the middle of|in progress|wip|' +
        '(?:this|current) (?:session|chat|conversation|task)|next step|to-?do|debugging|investigating|' +
        'waiting (?:for|on)|blocked on|gerade|vorerst|en ce moment|en cours|ahora mismo|por ahora|' +
        'trabajando en|сейчас|в процессе',
      '正在|暂时|当前任务|下一步|作業中|対応中|진행 중',
    ),
  },
  {
    tier: 'ephemeral',
    reason: 'It is tied to a day, or says that it is temporary.',
    cue: cues(
      `today|tonight|tomorrow|yesterday|this (?:morning|afternoon|evening|week|weekend)|(?:next|last) week|` +
        `(?:this|next|last|by|until) ${WEEKDAY}|temporar(?:y|ily)|one-off|just (?:this )?once|heute|gestern|` +
        `aujourd['’]hui|demain|hoy|ayer|hoje|amanhã|сегодня|завтра|вчера|временно`,
      '今天|今晚|明天|昨天|本周|这周|临时|今日|明日|昨日|今週|오늘|내일|어제',
    ),
  },
  {
    tier: 'core',
    reason: 'It reads as a preference or says who someone is.',
    cue: cues(
      'prefers?|likes?|dislikes?|loves?|hates?|name is|lives? in|works? (?:at|as)|speaks?|bevorzugt|' +
        'préfère|prefiere|prefere|предпочитает|любит',
      '喜欢|偏好|住在|好き|좋아',
    ),
  },
];

/** Proposes a tier from the wording. Without a cue it is core, the one tier that nothing leaves. */
export function classify(text: string): TierProposal {
  const rule = RULES.find(({ cue }) => cue.test(text));
  return { tier: rule?.tier ?? 'core', reason: rule?.reason ?? 'Nothing in it says that it will pass.' };
}
