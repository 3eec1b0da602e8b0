import type { JunkReason } from '../../../shared/review.ts';
import { pastedLogLines } from '../../safety/pasted-log.ts';
import { readWords } from '../../text/words.ts';
import type { Claim } from './claims/claims.ts';

const QUESTION = /[?？؟]\s*$/;
const MACHINE =
  /^\s*(?:\[(?:system|context|note|image|voice|sticker|tool|the user sent|replying)[^\]]*[\]:]|traceback \(most recent|\w*(?:Error|Exception): |error in \w+\(|npm (?:ERR!|WARN)|fatal: |(?:ba|z)?sh: .*not found|exit code:? \d+\W*$)/i;
/** What a scheduler, a gateway or a parent agent puts round a turn, known by its form and not by its words. */
const HARNESS = [
  // A bracketed heading that names the machinery.
  /^\s*\[[^\]:]{0,30}\b(?:cron|heartbeat|sub-?agent|scheduled (?:task|job)|(?:prior|runtime|session) context|background process|compaction|attach(?:ed|ment)|user sent|queued|inter-session|truncated)\b[^\]]*\]/i,
  // All of it is one aside in brackets, or one status word.
  /^\s*\[\p{Lu}[^[\]]*(?:\[[^[\]]*\][^[\]]*)*\]\s*$/u,
  /^\W*[A-Z]+(?:_[A-Z]+)+\W*$/,
  // A chat template's or a tool's markup, and bare JSON.
  /^\s*<(?:\|\w+\|>|([a-z]+[-_][\w-]+|think|thinking|system)\b[^>]*>)/i,
  /^\s*\{\s*"(?:success|error|status|result|output|role|tool\w*)"\s*:.*\}\s*$/s,
  // Orders to the model about this very turn.
  /\b(?:the conversation above|you are (?:running as )?an? (?:\w+ ){0,2}(?:sub-?agent|worker|cron job))\b/i,
];
const BARE_LINK = /^https?:\/\/\S+$/;
const CUT_OFF = /(?:[:,，：]|\s(?:the|and|but|because|that|my|your))\s*$/;

/** Points at something in the conversation, which the fact does not hold. */
const POINTING = new RegExp(
  [
    String.raw`^(?:\w+[,!] )?(?:i|we)(?:'d| would| really| just| also| do| don't| do not)* (?:like|love|prefer|want|need|use|hate|agreed?|decided|chose)d?(?: on| with| to \w+)? (?:(?:it|them|this|that|these|those)(?:$|[,.!]| (?:one|ones|idea|answer|approach|version|option|plan|way|suggestion|better|a lot|so much|too|now|again|for now|very much|but|and)\b)|the (?:first|second|third|last|other|latter|former)(?:$|[,.!]| (?:one|option|version)\b)|(?:what|how|the way) you\b|your\b)`,
    '^(?:мне нравится|я люблю|я хочу) (?:это|этот|эта|так|твой)(?: вариант| идея| ответ)?(?:$|[,.!])',
    '^我(?:很|更)?(?:喜欢|想要|需要)(?:这|那|你)',
    "^(?:j'aime(?: bien)?|j'adore|je préfère) (?:ça|cela|celui|celle|cette idée)",
    '^(?:me gusta|me encanta|prefiero) (?:eso|esto|es[ae] idea|es[ae]$)',
  ].join('|'),
  'i',
);
const REQUEST =
  /^(?:(?:please,? )?(?:can|could|would|will) you\b|i(?: need| want|'d like| would like) (?:you to (?!always|never|remember|call|be\b|use|answer|reply|respond|keep|ask)|(?:some |your )?help\b|to (?:know|see|ask|check|understand) (?:if|whether|wh\w+|how|you|your|about|it|this|that)\b|.*\b(?:this|right now|asap)\W*$)|let me\b|let's (?:try|see|do)\b|i(?:'ll| will) (?:check|try|look|be right|get back))/i;

/** "Can you …" and "please look …" in other languages, where the question mark is often left off. */
const FOREIGN_REQUEST =
  /^(?:(?:kannst|könntest) du |(?:können|könnten) sie |¿?(?:puedes|podrías) |(?:peux|pourrais)-tu |(?:pouvez|pourriez)-vous |(?:ты )?можешь |помоги |请?帮我|你能不能)|(?:てくれますか|てもらえますか)。?$/i;
/** An errand for now, not a standing order. */
const ERRAND =
  /^(?:please,? )?(?:remind me (?:in \d|later\b|tomorrow\b|tonight\b)|(?:send|fix|check|run|rerun|try|do|show|open|delete|redo)(?: me)? (?:it|that|this|them)(?:\W*$| (?:again|now|for me|to (?:him|her|them|me))\W*$)|make (?:it|this|that) \w+er\W*$)/i;

/** The assistant's own turn. */
const REPLY =
  /^(?:(?:sure|ok(?:ay)?|done|great|got it|certainly|of course|absolutely|no problem|understood)[,.!] (?:i(?:'ll|'ve| will| have \w+ed| can)|here(?:'s| is| are)|let me)\b|(?:i'm sorry|sorry|i apologi[sz]e)(?:,| but| for| about)|as an ai\b(?: language model| assistant| model)?,|(?:i )?hope (?:this|that) helps|you're (?:absolutely )?(?:right|welcome)\b)/i;
/** Tells of the conversation, and nothing of the user. */
const NARRATION =
  /^(?:the )?(?:user|assistant) (?:(?:said|says) ["“']?(?:hello|hi|thanks|thank you|goodbye|bye|ok|yes|no)\W*$|(?:greeted|thanked) (?:the (?:user|assistant)|me)\b|asked (?:a question|for help)\W*$|(?:(?:wants|wanted) to know|(?:asked|is asking) about) (?:the (?:weather|time)|what time it is)\W*$)/i;
/** What an extractor writes when it has nothing, or is being tried out. */
const PLACEHOLDER =
  /^\W*(?:n\/a|null|nil|none|undefined|nan|unknown|tbd|test(?:ing)?(?: ?\d+| fact| memory| message)?|foo(?: ?bar)?|asdf\w*|lorem ipsum.*|object object|sent from my \w+|(?:no|nothing) (?:new |relevant )?(?:facts?|information|memories|to (?:remember|save|store))(?: (?:to \w+|found|extracted))?)\W*$/i;

const APPLAUSE =
  /^(?:great|perfect|awesome|nice|cool|excellent|hm+|wow|lol|lot|super|prima|parfait|g[eé]nial|perfecto|отлично|супер|класс)$/i;

/** Nothing but greetings, thanks and small words. */
function isSmallTalk(text: string, claim: Claim): boolean {
  const said = claim.terms.filter(({ id }) => id !== '=like');
  if (said.length === 0) return true;
  if (said.length > 4 || said.some(({ kind }) => kind !== 'word')) return false;
  const words = readWords(text);
  if (words.every(({ role, text: word }) => role !== 'content' || APPLAUSE.test(word))) return true;
  const content = words.filter(({ role }) => role === 'content').length;
  return (
    words[0]?.role === 'courtesy' && content <= 1 && (content === 0 || /^[^,!，]{1,20}[,!，]/.test(text))
  );
}

/** Why a text is a scrap of conversation and not a fact, if it is. */
export function junkReason(text: string, claim: Claim): JunkReason | undefined {
  if (MACHINE.test(text) || HARNESS.some((form) => form.test(text))) return 'output';
  if (text.includes('\n') && pastedLogLines(text) > 0) return 'output';
  const plain = text.replaceAll('’', "'");
  if (POINTING.test(plain) || REPLY.test(plain) || NARRATION.test(plain)) return 'reaction';
  if (QUESTION.test(text)) return 'question';
  if (REQUEST.test(plain) || ERRAND.test(plain) || FOREIGN_REQUEST.test(plain)) return 'request';
  if (PLACEHOLDER.test(text)) return 'output';
  if (BARE_LINK.test(text) || isSmallTalk(text, claim)) return 'reaction';
  return CUT_OFF.test(text) ? 'fragment' : undefined;
}
