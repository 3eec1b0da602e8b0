// A state.db that the real Hermes made, and the real Hermes writing to it. Guard its use with `lacksHermes()`.

import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import Sqlite from 'better-sqlite3';
import { stateDbPath } from '../hermes/state-db.ts';
import { hermesEnvironment, realPython, runPython } from './hermes.ts';

interface Written {
  /** In the session `live`, numbered from 0. */
  messages: number;
  replies: number;
  dropped: number;
  longestWaitMs: number;
}

/** Hermes makes the file. The rows go in through its triggers, in one transaction. */
export function fillChats(home: string, messages: { session_id: string; content: string }[]): string {
  runPython(home, 'from hermes_state import SessionDB\nSessionDB().close()');
  const db = new Sqlite(stateDbPath(home));
  const session = db.prepare("INSERT OR IGNORE INTO sessions (id, source, started_at) VALUES (?, 'cli', 1)");
  const message = db.prepare(
    "INSERT INTO messages (session_id, role, content, timestamp) VALUES (?, 'user', ?, 1)",
  );
  db.transaction(() => {
    for (const { session_id, content } of messages) {
      session.run(session_id);
      message.run(session_id, content);
    }
  })();
  db.close();
  return stateDbPath(home);
}

/** The agent adds a message, and the gateway a reply, after every pause. Resolves to the way to stop them. */
export async function startChatWriter(home: string, pauseMs: number): Promise<() => Promise<Written>> {
  const writer = spawn(realPython, [join(import.meta.dirname, 'chat_writer.py'), String(pauseMs)], {
    env: hermesEnvironment(home),
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const lines = createInterface(writer.stdout)[Symbol.asyncIterator]();
  if ((await lines.next()).done) throw new Error('Hermes stopped before it had written anything.');
  return async () => {
    writer.stdin.end();
    return JSON.parse((await lines.next()).value);
  };
}
