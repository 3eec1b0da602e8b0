import { Failure } from '../../shared/failure.ts';
import type { Identity, Profile } from '../../shared/hermes.ts';
import type { NoteSource } from '../../shared/notes.ts';
import type { Memory } from '../memory/memory.ts';
import type { State } from '../state/state.ts';

/** What any work on one profile's notes needs. */
export interface NotesContext {
  profile: Profile;
  state: State;
  /** Opens a store. With `create`, makes it if it is absent. */
  memory(path: string, create: boolean): Memory;
  /** Who is writing. */
  source: NoteSource;
  /** Picks the store to mirror to, where the plugin keeps one for each chat. */
  identity: Identity;
  now(): number;
}

export const needsProfile = (): Failure =>
  new Failure('unsupported', 'Notes belong to a Hermes profile. Use --home or --profile, not --db.');
