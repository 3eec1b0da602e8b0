// A chat's turns with who spoke each, and every row that each has in state.db.

import type Database from 'better-sqlite3';
import { ERASED } from '../../../shared/trace.ts';
import { columnsOf, selectList } from '../state-db.ts';
import { type ChatRow, chatColumns, type Exchange, exchangeOf } from './exchanges.ts';
import { type ChatHead, IN_CHAT } from './sessions.ts';

export interface SpokenTurn extends Pick<Exchange, 'id' | 'at' | 'user' | 'answer' | 'writes'> {
  /** `id` is `PLATFORM:USER`. In a shared chat, Hermes often records only the name. */
  speaker: { id: string | null; name: string } | null;
  /** Undone rows and the copies that compaction made are among them. */
  rowIds: number[];
}

/** In a chat that several people share, the gateway writes the speaker before each message. */
const SPEAKER = /^\[([^\]\n]+?)(?:\|([^\]|\n]+))?\][ \n]/;
/** Before that, it may put what others said. */
const OTHERS_WORDS = /^(?:.*\n\[New message\]\n|\[Replying to.*?"\]\n\n)+/s;
/** Hermes's own summary of earlier turns, which it stores as a message. */
const SUMMARY = /^\[CONTEXT (?:COMPACTION|SUMMARY).*/s;

function isDirect(db: Database.Database, { id, platform }: ChatHead): boolean {
  if (platform === 'cli') return true;
  const sql = "SELECT 1 FROM sessions WHERE id = ? AND chat_type = 'dm'";
  return columnsOf(db, 'sessions').has('chat_type') && db.prepare(sql).get(id) !== undefined;
}

function rowsByTurn(
  db: Database.Database,
  { sessionIds }: ChatHead,
): { rows: ChatRow[]; rowIds: number[] }[] {
  const sql = `SELECT ${chatColumns(db)} FROM messages WHERE ${IN_CHAT} AND role NOT IN ('system', 'session_meta') ORDER BY id`;
  const turns = new Map<string, { rows: ChatRow[]; rowIds: number[] }>();
  let [key, isCopy] = ['', false];
  for (const row of db.prepare<[string], ChatRow>(sql).all(JSON.stringify(sessionIds))) {
    if (row.role === 'user') {
      // A copy has its original's time.
      key = JSON.stringify([row.timestamp, row.content]);
      isCopy = turns.has(key);
    }
    const turn = turns.get(key) ?? { rows: [], rowIds: [] };
    turns.set(key, turn);
    turn.rowIds.push(row.id);
    const isKnown =
      isCopy && turn.rows.some((own) => own.timestamp === row.timestamp && own.content === row.content);
    if (!isKnown) turn.rows.push(row);
  }
  return [...turns.values()];
}

/** `user` has only the speaker's own words. */
export function spokenTurns(db: Database.Database, chat: ChatHead): SpokenTurn[] {
  const turns = rowsByTurn(db, chat).map(({ rows, rowIds }) => {
    const { id, at, user, answer, writes } = exchangeOf(rows[0] as ChatRow, rows);
    const own = user.replace(SUMMARY, '').replace(OTHERS_WORDS, '');
    return { id, at, user: own, answer: answer.replace(new RegExp(SUMMARY, 'ms'), ''), writes, rowIds };
  });
  // What an erasure has left says nothing of who spoke.
  const isReadable = ({ user }: { user: string }): boolean =>
    user !== '' && !user.slice(0, ERASED.length + 1).includes(ERASED);
  const labels = turns.map((turn) => (isReadable(turn) ? SPEAKER.exec(turn.user) : null));
  const isShared =
    !isDirect(db, chat) &&
    (2 * labels.filter(Boolean).length > turns.filter(isReadable).length ||
      labels.some((label) => label && (label[2] || label[1] === chat.person?.name)));
  return turns.map((turn, at) => {
    if (!isShared) return { ...turn, speaker: chat.person };
    const [label = '', name, id] = labels[at] ?? [];
    const speaker = name ? { name, id: id ? `${chat.platform}:${id}` : null } : null;
    return { ...turn, user: turn.user.slice(label.length), speaker };
  });
}

/** Whether a message or a tool call of the chat passes the test. Far cheaper than reading its turns. */
export function chatTester(
  db: Database.Database,
  test: (text: string) => boolean,
): (chat: ChatHead) => boolean {
  const columns = selectList(db, 'messages', ['content', 'tool_calls']);
  const rows = db
    .prepare<[string], unknown[]>(
      `SELECT ${columns} FROM messages WHERE ${IN_CHAT} AND role IN ('user', 'assistant')`,
    )
    .raw();
  return ({ sessionIds }) =>
    rows
      .all(JSON.stringify(sessionIds))
      .flat()
      .some((text) => text && test(String(text)));
}
