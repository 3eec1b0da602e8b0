import type { ChatSummary, Screened } from '../../../shared/chats.ts';
import type { ChatHead, ChatReader } from '../../hermes/chats/sessions.ts';
import { cut } from '../../hermes/turns.ts';
import { screen } from '../../safety/screen.ts';

const LONGEST_NAME = 300;

/** Only secrets are marked: markup and instructions are ordinary in a conversation. */
export function withSecrets(whole: string): Screened {
  const text = cut(whole);
  return { text, findings: screen(text).filter(({ secret }) => secret) };
}

export function summaryOf(reader: ChatReader, chat: ChatHead): ChatSummary {
  const { id, platform, person, lastAt } = chat;
  const name = (reader.title(chat) ?? reader.firstWords(chat)).trim().slice(0, LONGEST_NAME) || id;
  return { id, name: withSecrets(name), platform, person, lastAt };
}
