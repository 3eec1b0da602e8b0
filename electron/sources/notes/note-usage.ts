import { z } from 'zod';
import { isFailure } from '../../../shared/failure.ts';
import { NOTE_WRITERS, type NoteRef } from '../../../shared/notes.ts';
import type { State, StateFile } from '../../platform/state.ts';

const mark = z.object({
  source: z.enum(NOTE_WRITERS),
  writtenAt: z.number(),
  accessCount: z.number(),
  lastAccessed: z.number(),
  /** The plugin's `retrieval_count` for the note's fact when we last looked. */
  retrievals: z.number().nullable(),
});
export type Usage = z.infer<typeof mark>;

const schema = z.object({ marks: z.record(z.string(), mark).default({}) });

export interface Sighting extends NoteRef {
  /** Our best guess, should the note be new to us. */
  writtenAt: number;
  retrievals: number | null;
}

function afterSighting(known: Usage | undefined, { writtenAt, retrievals }: Sighting, now: number): Usage {
  if (!known) {
    const written = writtenAt < now ? writtenAt : now;
    return { source: 'found', writtenAt: written, accessCount: 0, lastAccessed: now, retrievals };
  }
  if (retrievals === null || retrievals === known.retrievals) return known;
  // A count that fell was restarted by an edit of the fact, so all of it is new.
  const before = known.retrievals ?? 0;
  const rise = retrievals < before ? retrievals : retrievals - before;
  if (rise === 0) return { ...known, retrievals };
  return { ...known, retrievals, accessCount: known.accessCount + rise, lastAccessed: now };
}

/** Usage counts are a convenience: notes are read, recalled and written even where our own folder takes nothing. */
function unlessUnwritable<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (isFailure(error, 'read_only') || isFailure(error, 'disk_full')) return undefined;
    throw error;
  }
}

/** How each note of one profile has been used, kept under a keyed hash of the note and never its text. */
export class NoteUsage {
  readonly #state: State;
  readonly #file: StateFile<z.infer<typeof schema>>;

  constructor(state: State, home: string) {
    this.#state = state;
    this.#file = { name: `note-marks-${state.hash(home).slice(0, 12)}`, version: 1, schema };
  }

  /**
   * Each sighting with its mark. `places` were read in full, so their marks that match no sighting are
   * dropped: a text that comes back starts a new clock.
   */
  observe<S extends Sighting>(
    sightings: S[],
    places: string[],
    now: number,
  ): (S & { id: string; mark: Usage })[] {
    const { marks } = this.#state.read(this.#file);
    const seen = sightings.map((sighting) => {
      const key = this.#key(sighting);
      return { key, sighting, mark: afterSighting(marks[key], sighting, now) };
    });
    const present = new Set(seen.map(({ key }) => key));
    const changed = seen.filter(({ key, mark }) => mark !== marks[key]);
    const gone = Object.keys(marks).filter(
      (key) => !present.has(key) && places.some((place) => key.startsWith(`${place}:`)),
    );
    if (changed.length > 0 || gone.length > 0) {
      this.#update((saved) => {
        for (const key of gone) delete saved[key];
        for (const { key, mark } of changed) saved[key] = mark;
      });
    }
    return seen.map(({ key, sighting, mark }) => ({ ...sighting, id: key, mark }));
  }

  /** Starts the clock of a note that we have just written or moved. */
  record(note: NoteRef, known: Omit<Usage, 'lastAccessed'>, now: number): void {
    this.#update((saved) => {
      saved[this.#key(note)] = { ...known, lastAccessed: now };
    });
  }

  touch(notes: NoteRef[], now: number): void {
    this.#update((saved) => {
      for (const known of notes.map((note) => saved[this.#key(note)])) {
        if (known) Object.assign(known, { accessCount: known.accessCount + 1, lastAccessed: now });
      }
    });
  }

  all(): Record<string, Usage> {
    return structuredClone(this.#state.read(this.#file).marks);
  }

  /** For Undo: notes that come back keep the clocks and counts that `all` gave. */
  putBack(marks: [key: string, mark: Usage][]): void {
    if (marks.length > 0) this.#update((saved) => void Object.assign(saved, Object.fromEntries(marks)));
  }

  #key({ place, entry }: NoteRef): string {
    return `${place}:${this.#state.hash(entry)}`;
  }

  #update(change: (marks: Record<string, Usage>) => void): void {
    unlessUnwritable(() => this.#state.update(this.#file, ({ marks }) => change(marks)));
  }
}
