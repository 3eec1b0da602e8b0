import { z } from 'zod';
import type { Profile } from '../../../shared/hermes.ts';
import { NOTE_FILES, type NoteFile, type Room } from '../../../shared/notes.ts';
import type { State } from '../../platform/state.ts';

const limit = z.number().int().min(0).nullish();
const preferences = z.object({
  autoEvict: z.boolean().default(false),
  /** Null or absent for the default. */
  tierLimits: z.partialRecord(z.enum(NOTE_FILES), z.object({ core: limit, session: limit })).default({}),
});
export type Preferences = z.infer<typeof preferences>;

const FILE = {
  name: 'notes',
  version: 1,
  schema: z.object({ homes: z.record(z.string(), preferences).default({}) }),
};

export const readPreferences = (state: State, profile: Profile): Preferences =>
  state.read(FILE).homes[profile.home] ?? preferences.parse({});

/** `change` edits them in place. */
export function updatePreferences(state: State, profile: Profile, change: (own: Preferences) => void): void {
  state.update(FILE, ({ homes }) => {
    const own = homes[profile.home] ?? preferences.parse({});
    change(own);
    homes[profile.home] = own;
  });
}

/** The total is Hermes's. Unless the user says otherwise, core may use it all, and session a third. */
export function roomFor(state: State, profile: Profile, file: NoteFile): Room {
  const total = file === 'USER.md' ? profile.notes.userCharLimit : profile.notes.memoryCharLimit;
  const chosen = readPreferences(state, profile).tierLimits[file];
  return {
    total,
    core: Math.min(total, chosen?.core ?? total),
    session: Math.min(total, chosen?.session ?? Math.floor(total / 3)),
  };
}
