// Which sentences of a message state a preference or a decision.
import type { Category } from '../../../shared/facts.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { codePoints } from '../../../shared/unicode.ts';
import { ownWords } from '../recall/message.ts';
import { MORE_DECISIONS, MORE_PREFERENCES, MORE_QUESTIONS, MORE_REACTIONS } from './languages.ts';
import { sentencesOf } from './sentences.ts';

export interface Statement {
  content: string;
  category: Category;
}

const SHORTEST = 10;
const SHORTEST_CJK = 6;
const LONGEST = 300;

/** `<` and `>` stand for the start and end of a word in any script, which `\b` is not. */
const anyOf = (...patterns: string[]): RegExp =>
  new RegExp(
    patterns
      .join('|')
      .replace(/<|>/g, (edge) => (edge === '<' ? String.raw`(?<![\p{L}\d])` : String.raw`(?![\p{L}\d])`)),
    'iu',
  );

// French, Spanish and Chinese must open the sentence: further in, these words are too common to mean it.
const PREFERENCE = anyOf(
  "<i (?:(?:really|also|much|strongly|generally|mostly|still|do not|don't) )?(?:prefer|like|love|use|always|never|usually) .",
  '<my (?:favou?rite|preferred|default) .{1,60} (?:is|are) .',
  '<я (?:(?:очень|тоже|больше|не) )?(?:предпочитаю|люблю|использую|пользуюсь|всегда|никогда|обычно) .',
  '<мне (?:(?:очень|больше|не) )?нрав[ия]тся .|<мо[йяеёи] любим\\p{L}+ .+ .',
  '^我(?:个人|個人)?(?:很|更|最|比较|比較|非常|不)?(?:喜欢|喜歡|偏好|爱|愛|习惯|習慣|总是|總是|从不|從不|从来不|從來不|通常|一般|常用|使用|用).',
  '^我的(?:最爱|最愛|默认|預設|首选|首選).{0,20}是.',
  "^(?:je (?:préfère|n'aime pas)|j'(?:aime|adore|utilise)|je \\p{L}+ toujours|je n(?:e |')\\p{L}+ jamais) .",
  "^(?:mon|ma|mes) .{1,60} (?:préférée?s?|favorite?s?|par défaut),? (?:est|sont|c'est) .",
  '^(?:yo |a mí )?(?:prefiero|(?:no )?me (?:gustan?|encantan?)|uso|utilizo|suelo|(?:siempre|nunca|normalmente) \\p{L}+o) .',
  '^yo (?:siempre|nunca|normalmente) .|^mis? .{1,60} (?:favorit|preferid|predeterminad)[oa]s? (?:es|son) .',
  ...MORE_PREFERENCES,
);

const DECISION = anyOf(
  "<we(?:'ve| have)? (?:(?:also|finally|all) )?(?:decided|agreed|chose|chosen) .",
  '<(?:the|our|this) project (?:uses|needs|requires) .',
  '<мы (?:решили|договорились|выбрали),? .|<проект (?:использует|требует) .|<проекту нуж(?:ен|н[аоы]) .',
  '^我[们們](?:已经|已經)?(?:决定|決定|同意|商定|选择|選擇|选了|選了).',
  '^(?:这个|這個|本|我[们們]的)?(?:项目|項目|專案)(?:使用|用的是|采用|採用|需要|要求).',
  '^(?:nous avons|on a) (?:décidé|convenu|choisi) .|^(?:le|notre) projet (?:utilise|nécessite|exige|a besoin) .',
  '^(?:nosotr[oa]s )?(?:decidimos|acordamos|elegimos|hemos (?:decidido|acordado|elegido)) .',
  '^(?:el|nuestro) proyecto (?:usa|utiliza|necesita|requiere) .',
  ...MORE_DECISIONS,
);

const QUESTION = anyOf(
  '[?？¿]|[吗嗎呢][。！!]?$',
  '^(?:(?:what|which|how|why|where|when|who)(?: \\p{L}+)? )?(?:do|did|should|can|could|would|shall) (?:i|we|you)>',
  ...MORE_QUESTIONS,
);
const SUPPOSITION = anyOf(
  '^(?:if|what if|suppose|imagine|maybe|если|допустим)>',
  '<(?:if|whether|если) (?:i|we|я|мы)>',
);

/** It points at something in the conversation, and would mean nothing later: "I love this one". */
const REACTION = anyOf(
  '<(?:like|love|prefer|use|chose|said|asked for|agreed (?:on|to)|decided on) (?:(?:it|that)>(?! (?:when|if|you)>)|(?:this|these|those|them|you|yours?|(?:what|how|the way) you)>|the (?:\\p{L}+ )?(?:one|idea|former|latter)>)',
  '<(?:нрав[ия]тся|люблю|предпочитаю),? (?:эт(?:о|от|а|у|и)|тво\\p{L}+|тебя|как ты)>',
  '(?:喜欢|喜歡|爱|愛)(?:这|這|那|你|它)',
  '<(?:aime|adore|préfère) (?:bien |beaucoup )?(?:ça|cela|ce|cet|cette|celui|celle|ton|ta)>',
  '<(?:gustan?|encantan?|prefiero) (?:mucho|(?:mucho |más )?(?:est[aeo]|es[aeo]|tu)>)(?! (?:el|la|los|las|\\p{L}+r)>)',
  ...MORE_REACTIONS,
);

/** What Hermes itself puts in the user's turn. */
const NOT_THE_USER =
  /^\s*(?:\[[^\]\n]{1,80}\]\s*)?\[(?:CONTEXT (?:COMPACTION|SUMMARY)|SYSTEM:|IMPORTANT:|cron:|Subagent Context)/i;

/** What a gateway puts before a line: its time, channel or sender, in brackets. Not a Markdown link. */
const ENVELOPE = /^(?:[ \t]*\[[^[\]\n]{1,200}\](?!\():?){1,4}[ \t]*/gm;
const CJK = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Hangul}]/u;

function categoryOf(sentence: string): Category | undefined {
  const length = codePoints(sentence);
  if (length > LONGEST || length < (CJK.test(sentence) ? SHORTEST_CJK : SHORTEST)) return undefined;
  const plain = sentence.replaceAll('’', "'");
  if ([QUESTION, SUPPOSITION, REACTION].some((pattern) => pattern.test(plain))) return undefined;
  // What someone is quoted as saying is not the user's own.
  const own = plain.replace(/"[^"]*"|“[^”]*”|«[^»]*»/g, '…');
  if (PREFERENCE.test(own)) return 'user_pref';
  return DECISION.test(own) ? 'project' : undefined;
}

export function statementsOf(message: string): Statement[] {
  if (NOT_THE_USER.test(message)) return [];
  // A timestamp may stand before a gateway's note, which is then not at the start of its line.
  const unstamped = message.replace(/^\[[^\]\n]{0,40}\d\d:\d\d[^\]\n]{0,40}\] ?/, '');
  return sentencesOf(ownWords(unstamped, LIMITS.message).replace(ENVELOPE, '')).flatMap((content) => {
    const category = categoryOf(content);
    return category ? [{ content, category }] : [];
  });
}
