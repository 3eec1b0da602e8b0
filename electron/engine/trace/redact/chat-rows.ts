// What redacting does to one row of a state.db, and the matches that a trace offers there.

import type { ChatPart, Match } from '../../../../shared/trace.ts';
import { writableIn } from '../../../hermes/redact/schema.ts';
import type { Hit, Row } from '../read-rows.ts';
import type { Finder } from './finder.ts';
import type { Redactor } from './redactor.ts';
import { Tally } from './tally.ts';

/** The redactor for a part of the file. Undefined leaves that part alone. */
export type RedactorOf = (part: ChatPart, sessionId: string) => Redactor | undefined;

/** The new value of each column that changes. */
export function changesTo(table: string, row: Row, redactorOf: RedactorOf): Record<string, string | null> {
  const sessionId = table === 'messages' ? row.session_id : table === 'sessions' ? row.id : undefined;
  const changes: Record<string, string | null> = {};
  const columns = writableIn(table).filter(([column]) => typeof row[column] === 'string');
  for (const [column, treatment] of columns) {
    const value = row[column] as string;
    const part = treatment === 'prompt' ? 'prompts' : sessionId === undefined ? 'records' : 'chat';
    const redactor = redactorOf(part, part === 'chat' ? String(sessionId) : '');
    const after = redactor?.[treatment === 'json' ? 'json' : 'text'](value) ?? value;
    if (after !== value) changes[column] = treatment === 'text' || treatment === 'json' ? after : null;
  }
  // Encrypted reasoning about a text may hold it, where no search can see.
  if (Object.keys(changes).length > 0)
    for (const [column, treatment] of columns) if (treatment === 'signed') changes[column] = null;
  return changes;
}

/** Gathers a state.db's matching rows: by chat, but all stored prompts as one, and all other records as one. */
export class ChatMatches {
  readonly #finder: Finder;
  readonly #tallies = new Map<string, { part: ChatPart; sessionId: string; tally: Tally }>();

  constructor(finder: Finder) {
    this.#finder = finder;
  }

  add({ table, row, columns }: Hit): void {
    const matching = Object.fromEntries(
      [...columns, 'id', 'session_id'].map((column) => [column, row[column]]),
    );
    changesTo(table, matching, (part, sessionId) => {
      const key = `${part}:${sessionId}`;
      const own = this.#tallies.get(key) ?? { part, sessionId, tally: new Tally(this.#finder) };
      this.#tallies.set(key, own);
      return own.tally.redactor;
    });
  }

  /** The latest chats first. */
  list(): Match<string>[] {
    const all = [...this.#tallies.values()].reverse();
    return [
      ...all.filter(({ part }) => part !== 'chat'),
      ...all.filter(({ part }) => part === 'chat'),
    ].flatMap(({ part, sessionId, tally }) =>
      tally.list().map((passages): Match<string> => ({ type: 'chat', part, sessionId, ...passages })),
    );
  }
}
