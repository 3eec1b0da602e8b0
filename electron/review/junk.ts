import type { JunkReason } from '../../shared/contract/review.ts';
import { pastedLogLines } from '../notes/pasted-log.ts';
import { readWords } from '../text/words.ts';
import type { Claim } from './claims.ts';

const QUESTION = /[?？؟]\s*$/;
const MACHINE =
  /^\s*(?:\[(?:system|context|note|image|voice|sticker|tool|the user sent|replying)[^\]]*[\]:]|traceback \(most recent|\w*(?:Error|Exception): )/i;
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
  /^(?:(?:please,? )?(?:can|could|would|will) you\b|i(?: need| want|'d like| would like) (?:you to (?!always|never|remember|call|be\b|use|answer|reply|respond|keep|ask)|(?:some |your )?help\b|to (?:know|see|ask|check|understand)\b|.*\b(?:this|right now|asap)\W*$)|let me\b|let's (?:try|see|do)\b|i(?:'ll| will) (?:check|try|look|be right|get back))/i;

/** Nothing but greetings, thanks and small words. */
function isSmallTalk(text: string, claim: Claim): boolean {
  const said = claim.terms.filter(({ id }) => id !== '=like');
  if (said.length === 0) return true;
  if (said.length > 4 || said.some(({ kind }) => kind !== 'word')) return false;
  const words = readWords(text);
  const content = words.filter(({ role }) => role === 'content').length;
  return (
    words[0]?.role === 'courtesy' && content <= 1 && (content === 0 || /^[^,!，]{1,20}[,!，]/.test(text))
  );
}

/** Why a text is a scrap of conversation and not a fact, if it is. */
export function junkReason(text: string, claim: Claim): JunkReason | undefined {
  if (MACHINE.test(text) || (text.includes('\n') && pastedLogLines(text) > 0)) return 'output';
  if (POINTING.test(text.replaceAll('’', "'"))) return 'reaction';
  if (QUESTION.test(text)) return 'question';
  if (REQUEST.test(text)) return 'request';
  if (isSmallTalk(text, claim)) return 'reaction';
  return CUT_OFF.test(text) ? 'fragment' : undefined;
}
