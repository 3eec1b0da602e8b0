import { sentencesOf } from '../extraction/sentences.ts';
import { ownWords } from '../recall/message.ts';

/** What runs on past this is a pasted document. */
const MOST_CHARACTERS = 4_000;

/** Hermes writes these whole messages in the user's name. */
const BANNER =
  /^\s*(?:\[(?:CONTEXT |PRIOR CONTEXT|System:|SYSTEM\b|IMPORTANT:|ASYNC |Background process|Continuing toward|Your active task|Delivered from|Observed |Content of |Cron)|You've reached the maximum number of tool|You just executed tool calls)/;
const RECALLED = /<memory-context>[\s\S]*?(?:<\/memory-context>|$)/g;
const ATTACHED =
  /\[(?:The user attached|User (?:attached|sent)|Image\b|You can examine)[^\]]*\]|\n--- (?:Attached Context|Context Warnings) ---[\s\S]*/g;
const LINK = /\bhttps?:\/\/\S+/g;
const SENDER = /^\[[^\]\n]{1,60}\] /;

/** The sentences that the person wrote, without what Hermes, a gateway or a quotation added. */
export function ownSentences(message: string): string[] {
  const text = message.replace(RECALLED, '').slice(0, 10 * MOST_CHARACTERS);
  if (BANNER.test(text)) return [];
  const own = ownWords(text.replace(ATTACHED, ''), MOST_CHARACTERS);
  return BANNER.test(own) ? [] : sentencesOf(own.replace(SENDER, '').replace(LINK, ''));
}
