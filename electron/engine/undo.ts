// Undo: for each memory, the actions that a person has taken in it, with the rows and notes as they were.

import type { Action, Undone } from '../../shared/contract/undo.ts';
import { factRef } from '../../shared/entries.ts';
import { Failure, fromReply, isFailure } from '../../shared/failure.ts';
import { canonicalPath } from '../hermes/files.ts';
import { writeEach } from '../sources/facts/bulk.ts';
import { Journal, withJournal } from '../sources/facts/journal.ts';
import { rebuildIndexes } from '../sources/facts/store/erase.ts';
import { requireUnchanged, restoreFact, wasAdded } from '../sources/facts/store/snapshots.ts';
import { FORGOTTEN_WORDINGS } from '../sources/forgotten-wordings.ts';
import { NoteUsage, type Usage } from '../sources/notes/note-usage.ts';
import type { Engine } from './engine.ts';
import type { Memory } from './memory.ts';

const MOST_ACTIONS = 100;

/** Where an action was taken. One that names only a profile belongs to each memory that has its notes. */
export interface Place {
  store?: string | undefined;
  profile?: string | undefined;
}

interface Taken extends Action, Place {
  journal: Journal;
  /** How much had been forgotten there before it. */
  forgotten: number;
  /** The clocks and counts of the profile's notes before it. */
  usage: Record<string, Usage>;
  /** Another way to ask for it. */
  key: string | undefined;
}

export interface Naming<T> {
  name(result: T): string;
  key?(result: T): string | undefined;
}

const resolved = ({ store, profile }: Place): Place => ({ store: store && canonicalPath(store), profile });

const isIn = (action: Place, { store, profile }: Place): boolean =>
  action.store !== undefined && store !== undefined
    ? action.store === store && (!action.profile || !profile || action.profile === profile)
    : action.profile !== undefined && action.profile === profile;

const wroteAnything = ({ stores, reversals }: Journal): boolean => stores.size + reversals.length > 0;

class UndoStacks {
  readonly #engine: Engine;
  /** Of all memories, the oldest first. */
  #actions: Taken[] = [];
  #lastId = 0;
  /** Actions and undos under way. An undo waits for them, or it would not know which action is the last. */
  #busy: Promise<unknown> = Promise.resolve();

  #erased = { stamp: '', count: 0 };

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Runs an action. It is put on its memory's stack if it wrote anything and forgot nothing. */
  record<T>(given: Place, naming: Naming<T>, work: () => T | Promise<T>): Promise<[T, Action | undefined]> {
    const place = resolved(given);
    const journal = new Journal(true);
    const before = { forgotten: this.#forgottenIn(place), usage: this.#usageOf(place)?.all() ?? {} };
    const push = (name: string, key?: string): Action | undefined => {
      if (journal.reversals.length === 0 && [...journal.stores.values()].every(({ length }) => length === 0))
        return undefined;
      if (this.#forgottenIn(place) !== before.forgotten) return void this.dropAll();
      if (journal.reversals.length > 0) this.#rereadDocuments(place);
      const action = { id: ++this.#lastId, name };
      this.#actions = [...this.#actions, { ...action, ...place, ...before, journal, key }].slice(
        -MOST_ACTIONS,
      );
      return action;
    };
    return this.#track(
      withJournal(journal, work).then(
        (result) => [result, push(naming.name(result), naming.key?.(result))],
        (error) => {
          push('the edit that failed part-way');
          throw error;
        },
      ),
    );
  }

  /** Runs what cannot be undone. If it writes, nothing that was done there before it can be undone either. */
  async pass<T>(place: Place, work: () => T | Promise<T>): Promise<T> {
    if (this.#actions.length === 0) return work();
    const journal = new Journal(false);
    try {
      return await withJournal(journal, work);
    } finally {
      if (wroteAnything(journal)) this.#clear(resolved(place));
      for (const store of journal.stores.keys()) this.#clear({ store });
    }
  }

  /** After a forget. The text may have been in any memory. */
  dropAll(): void {
    this.#actions = [];
  }

  next(place: Place): Action | null {
    const last = this.#stackOf(place).at(-1);
    return last ? { id: last.id, name: last.name } : null;
  }

  /** Takes back the last action. If another writer is in the way, that also ends the way back. */
  undoLast(place: Place, expected?: number): Promise<Undone | null> {
    return this.#inTurn(async () => {
      const last = this.#stackOf(place).at(-1);
      if (expected !== undefined && last?.id !== expected)
        throw new Failure('stale', 'That is no longer the last action here, so nothing was undone.');
      if (!last) return null;
      try {
        const undone = await this.#takeBack(last);
        if (undone.skipped.length > 0) this.#clear(resolved(place));
        return undone;
      } catch (error) {
        if (!isFailure(error, 'stale')) throw error;
        this.#clear(resolved(place));
        throw new Failure('stale', `Could not undo ${last.name}. ${error.message}`);
      }
    });
  }

  /** Takes back the action that was recorded under `key`. Null if there is none, or it has been overtaken. */
  undoByKey(place: Place, key: string): Promise<Undone | null> {
    return this.#inTurn(async () => {
      const action = this.#stackOf(place)
        .filter((one) => one.key === key)
        .at(-1);
      try {
        return action ? await this.#takeBack(action) : null;
      } catch (error) {
        if (isFailure(error, 'stale')) return null;
        throw error;
      }
    });
  }

  #track<T>(work: Promise<T>): Promise<T> {
    this.#busy = Promise.allSettled([this.#busy, work]).then(() => {});
    return work;
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.#track(this.#busy.then(work));
  }

  #clear(place: Place): void {
    this.#actions = this.#actions.filter((action) => !isIn(action, place));
  }

  /** Another process may have forgotten something, and an undo must never bring that back. */
  #stackOf(given: Place): Taken[] {
    if (this.#actions.length === 0) return [];
    const place = resolved(given);
    const stack = this.#actions.filter((action) => isIn(action, place));
    const oldest = stack.filter(
      (action) =>
        action === stack.find(({ store, profile }) => store === action.store && profile === action.profile),
    );
    if (oldest.every((action) => this.#forgottenIn(action) <= action.forgotten)) return stack;
    this.dropAll();
    return [];
  }

  #memoryAt({ store, profile }: Place): Memory | undefined {
    try {
      return this.#engine.memory({ store: store ?? this.#engine.profile(profile).settings.dbPath, profile });
    } catch (error) {
      // Notes can be edited beside a store that cannot be opened.
      if (isFailure(error)) return undefined;
      throw error;
    }
  }

  #forgottenIn(place: Place): number {
    const sources = this.#memoryAt(place)?.sources ?? [];
    return sources.reduce((sum, source) => sum + source.forgottenCount(), this.#erasedAnywhere());
  }

  /** A text that only the stack still holds can be erased from chats, with no source the wiser. */
  #erasedAnywhere(): number {
    const { state } = this.#engine;
    const stamp = state.stamp(FORGOTTEN_WORDINGS);
    if (stamp !== this.#erased.stamp)
      this.#erased = { stamp, count: Object.values(state.read(FORGOTTEN_WORDINGS).places).flat().length };
    return this.#erased.count;
  }

  /** The list would otherwise show the old notes until it next looks at their files. */
  #rereadDocuments(place: Place): void {
    for (const documents of this.#memoryAt(place)?.documents ?? []) documents.reread();
  }

  #usageOf({ profile }: Place): NoteUsage | undefined {
    if (profile === undefined) return undefined;
    try {
      const context = this.#engine.notesContext(this.#engine.profile(profile), 'app');
      return new NoteUsage(context.state, context.profile.home);
    } catch (error) {
      if (isFailure(error)) return undefined;
      throw error;
    }
  }

  async #takeBack(action: Taken): Promise<Undone> {
    const { stores, reversals } = action.journal;
    const undone: Undone = { id: action.id, name: action.name, refs: [], skipped: [] };
    // A note and its mirror go back together or not at all. Facts alone go back one by one.
    const hasDocuments = reversals.length > 0;
    if (hasDocuments) this.#checkAll(action.journal);
    const usage = this.#usageOf(action);
    const present = usage?.all() ?? {};
    // Each is taken off as it is done, so that an undo that met a lock can be asked for again.
    for (let last = reversals.at(-1); last; last = reversals.at(-1)) {
      await last.restore();
      reversals.pop();
    }
    for (const [store, changes] of stores) {
      const facts = this.#engine.facts(store);
      const latestFirst = [...changes].reverse();
      const replies = await writeEach(facts, latestFirst, restoreFact);
      if (replies[0] && replies.every(({ ok }) => !ok)) fromReply(replies[0]);
      for (const [at, { factId }] of latestFirst.entries()) {
        const reply = replies[at];
        if (reply?.ok) undone.refs.push(factRef(factId));
        else if (reply) undone.skipped.push({ ref: factRef(factId), factId, reason: reply.error.message });
      }
      stores.delete(store);
      // Nothing is left to forget such a fact by, so its words leave the file now, where that is quick.
      if (changes.some(wasAdded) && !facts.isLarge)
        await facts
          .write(rebuildIndexes)
          .then(() => facts.forgetting.scrub())
          .catch(() => {});
    }
    usage?.putBack(Object.entries(action.usage).filter(([key]) => !(key in present)));
    if (hasDocuments) this.#rereadDocuments(action);
    this.#actions = this.#actions.filter((other) => other !== action);
    return { ...undone, refs: [...new Set(undone.refs)] };
  }

  #checkAll({ stores, reversals }: Journal): void {
    for (const reversal of reversals) reversal.check?.();
    for (const [path, changes] of stores) {
      const { store } = this.#engine.facts(path);
      const latest = new Map(changes.map((change) => [change.factId, change]));
      store.read(() => {
        for (const change of latest.values()) requireUnchanged(store, change);
      });
    }
  }
}

const newStacks = (engine: Engine): UndoStacks => new UndoStacks(engine);

export const undoStacks = (engine: Engine): UndoStacks => engine.keep(newStacks);
