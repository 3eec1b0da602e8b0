import type { noteCalls } from '../../shared/contract/notes.ts';
import { NOTE_FILES, type NoteSource } from '../../shared/notes.ts';
import { parseIdentity, profilesOfStore } from '../hermes/store-paths.ts';
import type { NotesContext } from '../notes/context.ts';
import { checkDraft, removeNote, repairFile, saveNote, shiftNote, splitNote } from '../notes/edits.ts';
import { evict } from '../notes/evict.ts';
import { searchNotes } from '../notes/find.ts';
import { readPreferences, updatePreferences } from '../notes/preferences.ts';
import { viewNotes } from '../notes/view.ts';
import type { App } from './app.ts';
import type { Handlers } from './handlers.ts';

/** Without a name, for the profile that the options select. */
export const notesContext = (app: App, profile: string | undefined, source: NoteSource): NotesContext => ({
  profile: app.profile(profile),
  state: app.state,
  memory: (path, create) => app.memory(path, { create }),
  source,
  identity: parseIdentity(app.options.chat, app.options.thread),
  now: Date.now,
});

export function noteHandlers(app: App): Handlers<typeof noteCalls> {
  const open = (profile: string): NotesContext => notesContext(app, profile, 'app');
  async function write<T>(profile: string, work: (context: NotesContext) => Promise<T>): Promise<T> {
    const result = await work(open(profile));
    app.emit({ type: 'notes.changed', profile });
    return result;
  }
  return {
    'notes.view': ({ profile }) => viewNotes(open(profile)),
    'notes.search': ({ profile, query }) =>
      Object.fromEntries(searchNotes(open(profile), query, false).map(({ id, matches }) => [id, matches])),
    'notes.check': ({ profile, ...draft }) => checkDraft(open(profile), draft),
    'notes.add': ({ profile, ...draft }) => write(profile, (context) => saveNote(context, draft)),
    'notes.edit': ({ profile, note, ...draft }) =>
      write(profile, (context) => saveNote(context, { ...draft, editing: note })),
    'notes.remove': ({ profile, note }) => write(profile, (context) => removeNote(context, note)),
    'notes.shift': ({ profile, note, direction }) =>
      write(profile, (context) => shiftNote(context, note, direction)),
    'notes.split': ({ profile, note }) => write(profile, (context) => splitNote(context, note)),
    'notes.repair': ({ profile, file }) =>
      write(profile, (context) => repairFile(context, file).then(() => null)),
    'notes.configure': ({ profile, autoEvict, tierLimits = {} }) => {
      updatePreferences(app.state, app.profile(profile), (own) => {
        own.autoEvict = autoEvict ?? own.autoEvict;
        for (const file of NOTE_FILES) {
          const { core = own.tierLimits[file]?.core, session = own.tierLimits[file]?.session } =
            tierLimits[file] ?? {};
          own.tierLimits[file] = { core, session };
        }
      });
      return null;
    },
    'notes.evict': ({ profile }) => write(profile, evict),
    'notes.autoEvict': async () => {
      const counts = { moved: 0, evicted: 0 };
      for (const { name } of app
        .profiles()
        .filter((profile) => readPreferences(app.state, profile).autoEvict)) {
        const { moved, evicted } = await write(name, evict);
        counts.moved += moved.length;
        counts.evicted += evicted.length;
      }
      return counts;
    },
    'notes.echoes': async ({ store, ...edit }) => {
      const { echoesOf } = await import('../notes/echoes.ts');
      return profilesOfStore(app.profiles(), store).flatMap(({ name }) => echoesOf(open(name), edit));
    },
  };
}
