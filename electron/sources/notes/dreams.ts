// The dreaming plugin puts a removed note back overnight while its fact remains, unless it is told not to.

import { existsSync } from 'node:fs';
import { isFailure } from '../../../shared/failure.ts';
import { NOTE_FILES } from '../../../shared/notes.ts';
import { findRejectScript } from '../../hermes/dreaming/files.ts';
import type { Lift } from '../../hermes/dreaming/reject.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import { contentTerms } from '../../text/terms.ts';
import { currentJournal } from '../facts/journal.ts';
import { currentOf } from '../source.ts';
import type { NotesContext } from './context.ts';
import { readNoteFile } from './note-file.ts';
import { notePath } from './read-notes.ts';

const SHARE_IN_NOTE = 0.6;
/** What agents call the person, and leave out of a note. */
const USER = 'user';

/** Whether one of some notes says most of a text, in whatever order and with whatever endings. */
export function saidIn(notes: string[]): (text: string) => boolean {
  const stems = notes.map((note) => new Set(contentTerms(note)));
  return (text) => {
    const terms = [...new Set(contentTerms(text))].filter((term) => term !== USER);
    const least = Math.max(1, SHARE_IN_NOTE * terms.length);
    return stems.some((note) => terms.filter((term) => note.has(term)).length >= least);
  };
}

/** Runs a rejection as part of the present action, so that Undo lifts it. */
export async function tellDreaming(
  reject: () => Promise<Lift | undefined>,
): Promise<{ told: boolean; warning?: string }> {
  try {
    const restore = await reject();
    if (restore) currentJournal()?.reversals.push({ restore });
    return { told: restore !== undefined };
  } catch (error) {
    if (!isFailure(error)) throw error;
    return {
      told: false,
      warning: `The dreaming plugin was not told, and may propose it again. ${error.message}`,
    };
  }
}

/** The facts that `removed` said and that no note says now. */
async function factsLeftOut(
  context: NotesContext,
  removed: string,
): Promise<{ factId: number; content: string }[]> {
  const { profile } = context;
  const wasSaid = saidIn([removed]);
  const isSaid = saidIn(NOTE_FILES.flatMap((file) => readNoteFile(notePath(profile, file)).entries));
  const facts = [];
  const pause = yieldEvery();
  for (const [factId, record] of context.facts(profile.settings.dbPath, false).list({ past: false })) {
    const content = currentOf(record)?.content;
    if (content && wasSaid(content) && !isSaid(content)) facts.push({ factId, content });
    await pause();
  }
  return facts;
}

/** Call it once a note, or a part of one, has left its file. It stops at the first failure. */
export async function rejectLeftOut(
  context: NotesContext,
  removed: string,
): Promise<{ notices: string[]; warning?: string }> {
  const { profile } = context;
  const notices: string[] = [];
  if (!findRejectScript(profile.home) || !existsSync(profile.settings.dbPath)) return { notices };
  const { rejectFact } = await import('../../hermes/dreaming/reject.ts');
  const { warning } = await tellDreaming(async () => {
    for (const fact of await factsLeftOut(context, removed)) {
      const restore = await rejectFact(profile, fact, 'its note was removed in Palimpsest');
      if (!restore) continue;
      currentJournal()?.reversals.push({ restore });
      notices.push(`Fact #${fact.factId} remains, and the dreaming plugin will not put it back.`);
    }
    return undefined;
  });
  return { notices, warning };
}

/** `rejectLeftOut`, as what to tell the user. */
export async function keepOutOfDreams(context: NotesContext, removed: string): Promise<string[]> {
  const { notices, warning } = await rejectLeftOut(context, removed);
  return warning ? [...notices, warning] : notices;
}
