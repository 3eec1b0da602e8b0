import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import type Database from 'better-sqlite3';
import { onTestFinished } from 'vitest';
import type { Provenance } from '../../../../shared/facts.ts';
import type { InboxEntry } from '../../../../shared/review.ts';
import { type Client, openClient } from '../../../api/testing/client.ts';
import { add, Store } from '../../../sources/facts/store/index.ts';
import { HOLOGRAPHIC_CONFIG, notesText, scratchHome } from '../../../testing/hermes.ts';
import { ChatLog } from '../../history/testing/chat-log.ts';

const DAY_MS = 86_400_000;

/** Noon in UTC, some days back. */
export const daysAgo = (days: number): number => (Math.floor(Date.now() / DAY_MS) - days + 0.5) * DAY_MS;

interface Contents {
  facts?: (string | [string, Partial<Provenance>])[];
  notes?: string[];
  files?: Record<string, string>;
}

type Row = Record<string, string | number | null>;

/** A home whose facts and notes are 100 days old, and whose chats the test writes. */
export class TalkingHome {
  readonly path: string;
  readonly named: { store: string; profile: string };
  readonly db: Database.Database;
  readonly call: Client['call'];
  #sessions = 0;

  private constructor({ notes = [], files }: Contents) {
    this.path = scratchHome({
      'config.yaml': HOLOGRAPHIC_CONFIG,
      'plugins/holographic/plugin.yaml': 'name: holographic\nversion: 0.19.0\n',
      'plugins/holographic/__init__.py': '',
      'memories/MEMORY.md': notesText(...notes),
      ...files,
    });
    utimesSync(join(this.path, 'memories/MEMORY.md'), daysAgo(100) / 1000, daysAgo(100) / 1000);
    this.named = { store: join(this.path, 'memory_store.db'), profile: 'default' };
    this.db = new ChatLog(this.path).db;
    this.db.exec('ALTER TABLE sessions ADD chat_type TEXT');
    onTestFinished(() => void this.db.close());
    this.call = openClient({ home: this.path }).call;
  }

  static async with(contents: Contents): Promise<TalkingHome> {
    const home = new TalkingHome(contents);
    const store = Store.open(home.named.store, { create: true });
    await store.write((tx) => {
      tx.setClock(new Date(daysAgo(100)));
      for (const fact of contents.facts ?? []) {
        const [content, source] = typeof fact === 'string' ? [fact, {}] : fact;
        add(tx, { content, source: { via: 'tool', ...source } });
      }
    });
    store.close();
    return home;
  }

  /** One message, in a chat of its own unless `session` has an id. Returns its row. */
  say(content: string, ago: number, session: Row = {}, message: Row = {}): number {
    const insert = (table: string, row: Row): number => {
      const names = Object.keys(row);
      const sql = `INSERT OR IGNORE INTO ${table} (${names}) VALUES (${names.map((name) => `@${name}`)})`;
      return Number(this.db.prepare(sql).run(row).lastInsertRowid);
    };
    const [id, timestamp] = [session.id ?? `s${++this.#sessions}`, daysAgo(ago) / 1000];
    insert('sessions', { id, source: 'cli', started_at: timestamp, ...session });
    return insert('messages', { session_id: id, role: 'user', content, timestamp, ...message });
  }

  /** Enough talk of other things, over 90 days, for silence to mean something. */
  smallTalk(): void {
    for (let ago = 90; ago > 0; ago -= 5) this.say('Translate this paragraph into Dutch', ago);
  }

  read(name: string): string {
    return readFileSync(join(this.path, name), 'utf8');
  }

  async proposals(): Promise<InboxEntry[]> {
    return (await this.call('review.inbox', { ...this.named, kind: 'proposal' })).entries;
  }

  /** Each as its action and the text that it is about. */
  async proposed(): Promise<string[]> {
    return (await this.proposals())
      .map(({ proposal, rows }) => `${proposal?.action} ${rows[0]?.content}`)
      .sort();
  }

  async answer(
    answer: 'accept' | 'reject',
    entry?: InboxEntry,
  ): Promise<{ message: string; warning?: string }> {
    const { id = '', facts = [] } = entry ?? (await this.proposals())[0] ?? {};
    return this.call(`consolidation.${answer}`, { ...this.named, id, facts });
  }

  undo(): Promise<unknown> {
    return this.call('undo.last', this.named);
  }
}
