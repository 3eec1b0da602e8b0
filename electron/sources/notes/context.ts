import { Failure } from '../../../shared/failure.ts';
import type { Identity, Profile } from '../../../shared/hermes.ts';
import type { NoteWriter } from '../../../shared/notes.ts';
import type { State } from '../../platform/state.ts';
import type { FactSource } from '../facts/fact-source.ts';

/** What any work on one profile's notes needs. */
export interface NotesContext {
  profile: Profile;
  state: State;
  /** Opens a store. With `create`, makes it if it is absent. */
  facts(path: string, create: boolean): FactSource;
  /** Who is writing. */
  source: NoteWriter;
  /** Picks the store to mirror to, where the plugin keeps one for each chat. */
  identity: Identity;
  now(): number;
}

export const needsProfile = (): Failure =>
  new Failure('unsupported', 'Notes belong to a Hermes profile. Use --home or --profile, not --db.');
