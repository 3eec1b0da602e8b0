import type { Edited } from '../../../shared/contract/memory.ts';
import { NO_EDIT, type Ref } from '../../../shared/entries.ts';
import type { Wording } from '../../../shared/facts.ts';
import { Failure, toFailureData } from '../../../shared/failure.ts';
import type { Finding } from '../../../shared/findings.ts';
import { LANCEDB, type Profile } from '../../../shared/hermes.ts';
import { configPath } from '../../hermes/config.ts';
import { canonicalPath } from '../../hermes/files.ts';
import { digest } from '../../platform/confirmations.ts';
import { stampOf } from '../../platform/stamp.ts';
import type { State } from '../../platform/state.ts';
import { lazy } from '../../text/memo.ts';
import type { DocumentEntry } from '../documents.ts';
import { DocumentSource, tellingAbstract, UNKNOWN_SOURCE, vanished } from '../documents.ts';
import { Ledger } from '../forgotten.ts';
import { screenNote } from '../notes/read-notes.ts';
import type { Cut, Erased, Leaving } from '../source.ts';
import { cutsOf } from '../source.ts';
import { LanceTable, type Row, tablePath } from './table.ts';

/** Hermes may be located, or its Python mended, without any change to the table. */
const RETRY_MS = 10_000;

interface RowDocument extends DocumentEntry {
  row: Row;
}

interface Listing {
  stamp: string;
  documents: RowDocument[];
  unreadable: string[];
}

/** The agent is sent a row's abstract too. What is wrong with that alone marks no part of the content. */
function screenRow({ content, abstract }: Row): Finding[] {
  const own = screenNote(content);
  const more = screenNote(abstract ?? '').filter(({ code }) => !own.some((known) => known.code === code));
  return [
    ...more.map((found) => ({ ...found, start: 0, end: 0, reason: `In its abstract: ${found.reason}` })),
    ...own,
  ];
}

const onlyForgotten = (): never => {
  throw new Failure('unsupported', NO_EDIT);
};

/** The facts in the table of a profile that uses the LanceDB provider. Its turns are only traced. */
export class LanceSource extends DocumentSource {
  readonly label = 'The LanceDB table';
  /** As the config has it now. */
  readonly #provider: () => string | null;
  readonly #home: string;
  readonly #table: LanceTable;
  readonly #state: State;
  readonly #listing: Listing;
  readonly #inBackground: boolean;
  #read: { stamp: string; until: number } | undefined;
  #reading: Promise<void> | undefined;

  /** With `inBackground`, only the first reading is waited for, and listeners hear of later ones. */
  constructor(
    { home, root, timezone }: Profile,
    provider: () => string | null,
    state: State,
    inBackground: boolean,
  ) {
    const listing: Listing = { stamp: '', documents: [], unreadable: [] };
    super({ timezone, stamp: () => listing.stamp, read: () => listing }, new Ledger(state, tablePath(home)));
    this.#provider = provider;
    this.#home = home;
    this.#table = new LanceTable(tablePath(home), root);
    this.#state = state;
    this.#listing = listing;
    this.#inBackground = inBackground;
  }

  override async sync(): Promise<void> {
    if (!this.#inBackground || !this.#read) await this.#catchUp();
    else if (!this.#reading) void this.#catchUp();
  }

  override wordingOf(document: DocumentEntry): Wording {
    const { row } = document as RowDocument;
    const source = {
      ...UNKNOWN_SOURCE,
      platform: row.platform || null,
      sessionId: row.session_id || null,
      userId: row.user_id || null,
    };
    return { ...super.wordingOf(document), category: row.category ?? '', source };
  }

  override async edit(): Promise<Edited> {
    return onlyForgotten();
  }

  protected readonly reword = onlyForgotten;

  async planErasure(refs: Ref[]): Promise<Cut[]> {
    await this.#table.requireErasable();
    await this.#catchUp();
    return refs.map((ref) => {
      const row = this.#rowOf(ref);
      if (!row) throw vanished();
      return { type: 'row', rowId: row.id, role: null, content: row.content, others: [], deleted: false };
    });
  }

  markLeaving(ref: Ref, leaving: Leaving): void {
    const row = this.#rowOf(ref);
    leaving.rows ??= [];
    if (row) leaving.rows.push({ path: canonicalPath(this.#table.path), rowId: row.id });
  }

  async erase(cuts: Cut[]): Promise<Erased> {
    const ids = new Set(cutsOf(cuts, 'row').map(({ rowId }) => rowId));
    const going = this.#listing.documents.filter(({ row }) => ids.has(row.id));
    const erased = await this.#table.erase(cuts).finally(() => this.#catchUp());
    const gone = going.filter(({ ref }) => !this.find(ref));
    this.ledger.add(gone.flatMap((document) => [document.content, ...tellingAbstract(document)]));
    return erased;
  }

  #rowOf(ref: Ref): Row | undefined {
    return (this.find(ref) as RowDocument | undefined)?.row;
  }

  async #catchUp(): Promise<void> {
    // One that is under way may have begun before the last write.
    while (this.#reading) await this.#reading;
    const table = this.#table.stamp();
    const stamp = table && table + stampOf(configPath(this.#home));
    if (stamp === this.#read?.stamp && performance.now() < this.#read.until) return;
    this.#reading = this.#readAt(stamp).finally(() => {
      this.#reading = undefined;
    });
    await this.#reading;
  }

  async #readAt(stamp: string): Promise<void> {
    let [rows, unreadable]: [Row[], string[]] = [[], []];
    try {
      if (stamp && this.#provider() === LANCEDB) rows = await this.#table.facts();
    } catch (error) {
      unreadable = [`The LanceDB table ${this.#table.path} cannot be read. ${toFailureData(error).message}`];
    }
    this.#read = { stamp, until: unreadable.length > 0 ? performance.now() + RETRY_MS : Infinity };
    // Most commits add only turns, and a rewrite changes only the order.
    rows.sort((a, b) => (a.created_at ?? 0) - (b.created_at ?? 0) || (a.id < b.id ? -1 : 1));
    const listed = rows.length + unreadable.length > 0 ? digest([rows, unreadable]) : '';
    if (listed === this.#listing.stamp) return;
    Object.assign(this.#listing, {
      stamp: listed,
      documents: rows.map((row) => this.#documentOf(row)),
      unreadable,
    });
    this.reread();
  }

  #documentOf(row: Row): RowDocument {
    const { path } = this.#table;
    return {
      ref: `row:${this.#state.hash(`${path}\n${row.id}`).slice(0, 16)}`,
      kind: 'row',
      content: row.content,
      place: 'LanceDB',
      path,
      writtenAt: Math.min(row.created_at ?? Infinity, Date.now()),
      parts: [{ start: 0, end: row.content.length }],
      findings: lazy(() => screenRow(row)),
      tags: row.tags?.filter(Boolean).join(','),
      abstract: row.abstract && row.abstract !== row.content ? row.abstract : undefined,
      row,
    };
  }
}
