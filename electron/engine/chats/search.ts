// Finds words in what was said. Hermes's own index is not used: it differs by release, and misses unspaced scripts.

import type Database from 'better-sqlite3';
import { casefold, splitOnWhitespace } from '../../../shared/unicode.ts';
import { type ChatHead, IN_CHAT } from '../../hermes/chats/sessions.ts';
import { keptSql } from '../../hermes/state-db.ts';
import { messageText } from '../../hermes/turns.ts';

const ASCII = /^[\t-~]*$/;

const fold = (text: string): string =>
  ASCII.test(text)
    ? text.toLowerCase()
    : text
        .normalize('NFKD')
        .replace(/[\u0300-\u036f]|\p{Cf}/gu, '')
        .replace(/[‘’]/g, "'")
        .toLowerCase()
        .replace(/[ßς]/g, casefold);

export interface Hit {
  /** The latest message that has the most of the words. Null if they are all in the title. */
  message: { id: number; text: string; at: number } | null;
}

/** Tells whether a chat has all of `words`, in its title or its messages, even inside longer words. */
export function wordFinder(
  db: Database.Database,
  words: string,
): (chat: ChatHead, title: string | null) => Hit | undefined {
  const wanted = [...new Set(splitOnWhitespace(fold(words)))];
  const said = db
    .prepare<[string], [number, unknown]>(
      `SELECT id, content FROM messages WHERE ${IN_CHAT} AND role IN ('user', 'assistant') AND ${keptSql(db)}`,
    )
    .raw();
  return ({ sessionIds }, title) => {
    const foldedTitle = fold(title ?? '');
    const missing = new Set(wanted.filter((word) => !foldedTitle.includes(word)));
    const hit: Hit = { message: null };
    let most = 1;
    for (const [id, content] of said.iterate(JSON.stringify(sessionIds))) {
      const text = messageText(content);
      const folded = fold(text);
      const found = wanted.filter((word) => folded.includes(word));
      for (const word of found) missing.delete(word);
      if (found.length < most) continue;
      most = found.length;
      const at = Math.round((folded.indexOf(found[0] ?? '') / folded.length) * text.length);
      hit.message = { id, text, at };
    }
    return missing.size === 0 ? hit : undefined;
  };
}
