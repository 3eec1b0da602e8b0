// Which sessions hold a person's own words. Jobs, subagents and other people also write rows of the role "user".

import type Database from 'better-sqlite3';
import type { Identity } from '../../../shared/hermes.ts';
import { valueAt } from '../config.ts';
import { columnsOf, selectList } from '../state-db.ts';
import { parsed } from '../turns.ts';
import { HEAD_COLUMNS } from './sessions.ts';

const MACHINES = ['cron', 'subagent', 'tool', 'kanban', 'webhook', 'msgraph_webhook', 'homeassistant'];
const DIRECT = ['dm', 'private', 'direct'];

/** Whom to believe, besides the terminal and direct chats. */
export interface Trust {
  chats: string[];
  /** By chat. */
  exceptThreads: Record<string, string[]>;
  exceptSources: string[];
}

export interface Speaker {
  /** The first of the sessions that compression or branching made this one from. */
  origin: string;
  identity: Identity;
  name: string | null;
  isGroup: boolean;
  isMachine: boolean;
}

const COLUMNS = [...HEAD_COLUMNS, 'model_config', 'parent_session_id'] as const;
type Row = Record<(typeof COLUMNS)[number], string | null>;

/** A layout without the chat's type still shows a group by its id on Telegram, WhatsApp and Signal. */
export const isGroupChat = (type: unknown, chatId: unknown): boolean =>
  type ? !DIRECT.includes(String(type)) : /^-\d|@g\.us$|^group:/.test(String(chatId ?? ''));

/** `line` is a session and then those that it came from, which know what it does not. */
function speakerOf(line: Row[]): Speaker {
  const known = (read: (row: Row) => unknown): string | undefined => line.map(read).find(Boolean)?.toString();
  const inOrigin = (key: string): string | undefined =>
    known((row) => valueAt(parsed(row.origin_json), [key]));
  const chat = known((row) => row.chat_id) ?? inOrigin('chat_id');
  return {
    origin: line.at(-1)?.id ?? '',
    identity: {
      platform: known((row) => row.source),
      user: known((row) => row.user_id),
      chat,
      thread: known((row) => row.thread_id),
    },
    name: inOrigin('user_name') ?? null,
    isGroup: isGroupChat(known((row) => row.chat_type) ?? inOrigin('chat_type'), chat),
    isMachine: line.some(
      ({ source, model_config }) =>
        MACHINES.includes(source ?? '') || String(model_config).includes('"_delegate_from"'),
    ),
  };
}

/** By session. */
export function readSpeakers(db: Database.Database): Map<string, Speaker> {
  if (!columnsOf(db, 'sessions').has('id')) return new Map();
  const rows = db.prepare<[], Row>(`SELECT ${selectList(db, 'sessions', [...COLUMNS])} FROM sessions`).all();
  const byId = new Map(rows.map((row) => [row.id, row]));
  return new Map(
    rows.map((row) => {
      const line = new Set([row]);
      for (const { parent_session_id: parent } of line) line.add(byId.get(parent) ?? row);
      return [String(row.id), speakerOf([...line])];
    }),
  );
}

export function isOwn({ identity, isGroup, isMachine }: Speaker, trust: Trust): boolean {
  const { platform = '', chat = '', thread = '' } = identity;
  if (isMachine || trust.exceptSources.includes(platform)) return false;
  const isExcepted = Object.hasOwn(trust.exceptThreads, chat) && trust.exceptThreads[chat]?.includes(thread);
  return !isExcepted && (!isGroup || trust.chats.includes(chat));
}
