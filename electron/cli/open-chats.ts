import { keepsOldText, type OpenChat } from '../../shared/open-chats.ts';

const NAMED = 5;

function nameChats(chats: OpenChat[]): string {
  const named = chats.slice(0, NAMED).map(({ id, source }) => (source ? `${id} (${source})` : id));
  return [...named, ...(chats.length > NAMED ? [`and ${chats.length - NAMED} older`] : [])].join(' · ');
}

import { outdatedChats } from '../engine/chats/outdated.ts';
import { Journal, withJournal } from '../sources/facts/journal.ts';
import type { Cli } from './context.ts';

interface Told {
  json: { open_chats?: string[] };
  lines: string[];
}

export const tellOf = (chats: OpenChat[] = []): Told =>
  chats.length === 0
    ? { json: {}, lines: [] }
    : {
        json: { open_chats: chats.map(({ id }) => id) },
        lines: [keepsOldText(chats, nameChats(chats))],
      };

/** Makes an edit, and names the chats that may go on with what it outdated. */
export async function correcting<T>(cli: Cli, edit: () => Promise<T>, profile?: string): Promise<[T, Told]> {
  const journal = new Journal(true);
  const outcome = await withJournal(journal, edit);
  return [outcome, tellOf(outdatedChats(await cli.engine(), journal, profile))];
}
