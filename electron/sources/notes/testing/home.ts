import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { onTestFinished } from 'vitest';
import type { Note, NoteFile } from '../../../../shared/notes.ts';
import { Engine } from '../../../engine/engine.ts';
import { HOLOGRAPHIC_CONFIG, scratchHome, writeFiles } from '../../../testing/hermes.ts';
import type { FactSource } from '../../facts/fact-source.ts';
import type { NotesContext } from '../context.ts';
import { readNotes } from '../read-notes.ts';

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

export const withPlugin = (setting: string): string =>
  `${HOLOGRAPHIC_CONFIG}plugins:\n  hermes-memory-store:\n    ${setting}\n`;

export const MIRRORING = withPlugin('mirror_memory_writes: true');

/** A scratch profile whose clock moves only when told to. */
export class TestHome {
  readonly home: string;
  readonly app: Engine;
  readonly context: NotesContext;
  readonly storePath: string;
  now = Date.now();

  /** `memory` is MEMORY.md: its entries, or its bytes. */
  constructor(memory: string[] | Buffer = [], config = HOLOGRAPHIC_CONFIG) {
    const bytes = Array.isArray(memory) ? memory.join('\n§\n') : memory;
    this.home = scratchHome({ 'config.yaml': config, 'memories/MEMORY.md': bytes });
    this.storePath = join(this.home, 'memory_store.db');
    this.app = new Engine({ home: this.home });
    this.context = { ...this.app.notesContext(this.app.profile(), 'app'), now: () => this.now };
    onTestFinished(() => this.app.close());
  }

  path = (file: NoteFile = 'MEMORY.md'): string => join(this.home, 'memories', file);

  entries = (file?: NoteFile): string[] =>
    readFileSync(this.path(file), 'utf8').split('\n§\n').filter(Boolean);

  notes = (): Note[] => readNotes(this.context).notes;

  memory = (): FactSource => this.context.facts(this.storePath, true);

  note(text: string): Note {
    const note = this.notes().find((note) => note.text === text);
    if (!note) throw new Error(`No note says "${text}"`);
    return note;
  }

  /** Reads or writes the store as another program would. */
  sql(statement: string): unknown[][] {
    if (!existsSync(this.storePath)) return [];
    const db = new Database(this.storePath);
    try {
      const prepared = db.prepare<[], unknown[]>(statement);
      if (prepared.reader) return prepared.raw().all();
      prepared.run();
      return [];
    } finally {
      db.close();
    }
  }

  facts = (): unknown[][] => this.sql('SELECT fact_id, content, tags FROM facts ORDER BY fact_id');

  installPlugin = (): void =>
    writeFiles(this.home, { 'plugins/holographic/plugin.yaml': 'version: 0.32.0\n' });

  /** Records a message in state.db, at the present time. */
  chat(): void {
    const db = new Database(join(this.home, 'state.db'));
    db.exec('CREATE TABLE IF NOT EXISTS messages (id INTEGER PRIMARY KEY, timestamp REAL)');
    db.prepare('INSERT INTO messages (timestamp) VALUES (?)').run(this.now / 1000);
    db.close();
  }
}
