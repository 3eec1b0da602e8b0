// Writes the sample's state.db, in the parts of Hermes's layout that we read.

import type Database from 'better-sqlite3';
import { SAMPLE_CHATS, type SampleChat, type SampleTurn } from '../../../resources/sample-chats.ts';
import { SAMPLE_AUTHORS, sampleSessionId } from '../../../resources/sample-memory.ts';
import { parseTimestamp } from '../../../shared/days.ts';
import type { Provenance, Version } from '../../../shared/facts.ts';
import { DELIMITER, NOTE_FILES, type NoteFile } from '../../../shared/notes.ts';
import { codePoints } from '../../../shared/unicode.ts';
import { writesOf } from '../../hermes/chats/writes.ts';
import { stateDbPath } from '../../hermes/state-db.ts';
import { requireLater } from '../../platform/package-root.ts';
import { readRecords, Store } from '../../sources/facts/store/index.ts';

const DAY_MS = 86_400_000;
const TURN_MS = 120_000;
const RULE = '═'.repeat(46);
const BLOCKS = { 'MEMORY.md': ['MEMORY', 2200], 'USER.md': ['USER PROFILE', 1375] } as const;

const SCHEMA = `
  CREATE TABLE schema_version AS SELECT 22 AS version;
  CREATE TABLE sessions (id TEXT PRIMARY KEY, source TEXT, user_id TEXT, chat_id TEXT, chat_type TEXT,
    origin_json TEXT, system_prompt TEXT, started_at REAL, title TEXT, parent_session_id TEXT, end_reason TEXT,
    ended_at REAL);
  CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id TEXT, role TEXT, timestamp REAL, content TEXT,
    api_content TEXT, tool_calls TEXT, tool_call_id TEXT, tool_name TEXT)`;

interface Scene {
  sessionId: string;
  source: Partial<Provenance>;
  title: string | null;
  at: number;
  turn: SampleTurn;
}

const recordedAt = (version: Version): number => parseTimestamp(version.recordedAt).getTime();

function promptWith(notes: Record<NoteFile, string[]>): string {
  const blocks = NOTE_FILES.filter((file) => notes[file].length > 0).map((file) => {
    const [[name, limit], text] = [BLOCKS[file], notes[file].join(DELIMITER)];
    const used = codePoints(text);
    return `${RULE}\n${name} (notes) [${Math.floor((100 * used) / limit)}% — ${used}/${limit} chars]\n${RULE}\n${text}`;
  });
  return ['You help to run a bookshop.', ...blocks].join('\n\n');
}

/** The turn in which a version was told to the agent. */
function sceneOf(version: Version, before: Version | undefined): Scene[] {
  const { content, factId, source } = version;
  if (!source.sessionId) return [];
  const [action, status] = !before
    ? ['add', 'added']
    : before.status === 'corrected'
      ? ['correct', 'corrected']
      : ['change', 'changed'];
  const args = { action, content, ...(before && { fact_id: factId }) };
  const opening = source.platform === 'cron' ? 'From today’s digest' : before ? 'An update' : 'Remember this';
  const turn: SampleTurn =
    source.via === 'auto_extract'
      ? { user: content, answer: 'Of course.' }
      : {
          user: `${opening}: ${content}`,
          calls: [{ tool: 'fact_store', args, result: { fact_id: factId, status } }],
          answer: before ? 'I’ve updated that.' : 'I’ll remember that.',
        };
  return [{ sessionId: source.sessionId, source, title: null, at: recordedAt(version), turn }];
}

const scenesOf = ({ ago, by, title, turns }: SampleChat): Scene[] =>
  turns.map((turn, place) => ({
    sessionId: sampleSessionId(by, ago),
    source: SAMPLE_AUTHORS[by],
    title,
    at: Math.floor(Date.now() / DAY_MS - ago) * DAY_MS + (DAY_MS * 3) / 4 + place * TURN_MS,
    turn,
  }));

function withRecall({ at, turn }: Scene, versions: Version[]): string | null {
  const lines = (turn.recalled ?? []).flatMap((part) => {
    const held = versions
      .filter((version) => version.content.includes(part) && recordedAt(version) < at)
      .at(-1);
    return held ? `- #${held.factId} [0.5] ${held.content}` : [];
  });
  return lines.length > 0
    ? `${turn.user}\n\n<memory-context>\n${['## Holographic Memory', ...lines].join('\n')}\n</memory-context>`
    : null;
}

function writeScenes(db: Database.Database, scenes: Scene[], versions: Version[]): void {
  const addSession = db.prepare(
    'INSERT OR IGNORE INTO sessions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL, NULL)',
  );
  const addMessage = db.prepare('INSERT INTO messages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)');
  const notes: Record<NoteFile, string[]> = { 'MEMORY.md': [], 'USER.md': [] };
  for (const scene of scenes) {
    const { sessionId, source, title, turn } = scene;
    const { platform, userId, chatId, chatType, userName } = source;
    let seconds = scene.at / 1000 - 1;
    const origin = JSON.stringify({ user_name: userName });
    addSession.run(sessionId, platform, userId, chatId, chatType, origin, promptWith(notes), seconds, title);
    const say = (role: string, ...[content, sent, calls, callId, tool]: (string | null)[]): unknown =>
      addMessage.run(sessionId, role, seconds++, content, sent, calls, callId, tool);
    say('user', turn.user, withRecall(scene, versions));
    for (const { tool: name, args, result } of turn.calls ?? []) {
      const id = `call_${seconds}`;
      say(
        'assistant',
        null,
        null,
        JSON.stringify([{ id, function: { name, arguments: JSON.stringify(args) } }]),
      );
      say('tool', JSON.stringify(result), null, null, id, name);
      for (const write of writesOf({ id, name, args }, result)) {
        if (write.kind !== 'note' || write.action === 'remove') continue;
        const file = notes[write.file];
        file[write.action === 'add' ? file.length : file.findIndex((note) => note.includes(write.oldText))] =
          write.content;
      }
    }
    say('assistant', turn.answer);
  }
  // No agent runs on the sample, so none of its chats is open.
  db.exec(
    'UPDATE sessions SET ended_at = (SELECT max(timestamp) FROM messages WHERE session_id = sessions.id)',
  );
}

/** The written chats, and a turn for each version in the sample's store. A forgotten fact has none. */
export function writeSampleChats(home: string, storePath: string): void {
  const store = Store.open(storePath, { readOnly: true });
  const histories = readRecords(store).map(({ versions }) => versions);
  store.close();
  const scenes = [
    ...histories.flatMap((versions) => versions.flatMap((version, at) => sceneOf(version, versions[at - 1]))),
    ...SAMPLE_CHATS.flatMap(scenesOf),
  ].sort((a, b) => a.at - b.at);
  const Sqlite: typeof Database = requireLater('better-sqlite3');
  const db = new Sqlite(stateDbPath(home));
  try {
    db.exec(SCHEMA);
    db.transaction(writeScenes)(db, scenes, histories.flat());
  } finally {
    db.close();
  }
}
