import type { noteCalls } from '../../shared/contract/notes.ts';
import { NOTE_FILES } from '../../shared/notes.ts';
import { isSample, SAMPLE_PROFILE } from '../../shared/sample.ts';
import type { Engine } from '../engine/engine.ts';
import { searchNotes } from '../engine/search/notes.ts';
import { profilesOfStore } from '../hermes/store-paths.ts';
import type { NotesContext } from '../sources/notes/context.ts';
import {
  checkDraft,
  removeNote,
  repairFile,
  saveNote,
  shiftNote,
  splitNote,
} from '../sources/notes/edits.ts';
import { evict } from '../sources/notes/evict.ts';
import { readPreferences, updatePreferences } from '../sources/notes/preferences.ts';
import { viewNotes } from '../sources/notes/view.ts';
import type { Handlers } from './handlers.ts';

export function noteHandlers(engine: Engine): Handlers<typeof noteCalls> {
  const open = (profile: string): NotesContext => engine.notesContext(engine.profile(profile), 'app');
  async function write<T>(profile: string, work: (context: NotesContext) => Promise<T>): Promise<T> {
    const result = await work(open(profile));
    engine.emit({ type: 'notes.changed', profile });
    return result;
  }
  return {
    'notes.view': ({ profile }) => viewNotes(open(profile)),
    'notes.search': async ({ profile, query }) =>
      Object.fromEntries(
        (await searchNotes(open(profile), query, false)).map(({ id, matches }) => [id, matches]),
      ),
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
      updatePreferences(engine.state, engine.profile(profile), (own) => {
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
      for (const { name } of engine
        .profiles()
        .filter((profile) => readPreferences(engine.state, profile).autoEvict)) {
        const { moved, evicted } = await write(name, evict);
        counts.moved += moved.length;
        counts.evicted += evicted.length;
      }
      return counts;
    },
    'notes.echoes': async ({ store, ...edit }) => {
      const { echoesOf } = await import('../sources/notes/echoes.ts');
      const readers = isSample(store)
        ? [{ name: SAMPLE_PROFILE }]
        : profilesOfStore(engine.profiles(), store);
      return readers.flatMap(({ name }) => echoesOf(open(name), edit));
    },
  };
}
