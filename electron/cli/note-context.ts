import type { NotesContext } from '../notes/context.ts';
import type { Cli } from './context.ts';
import { withSession } from './session.ts';

/** For the same profile as the tools would use. Null for a `--db` that no profile reads. */
export async function selectedNotes(cli: Cli): Promise<NotesContext | null> {
  const { notesContext } = await import('../api/notes.ts');
  const profile = await withSession(cli, {}, async (session) => session.profile());
  return profile && notesContext(await cli.app(), profile.name, 'cli');
}
