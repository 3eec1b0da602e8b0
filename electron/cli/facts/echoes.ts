import { isFailure } from '../../../shared/failure.ts';
import { readFact } from '../../sources/facts/store/index.ts';
import type { Cli } from '../context.ts';
import { noteLine } from '../note-lines.ts';

/** This is advice, so it neither stands in the way of an edit nor disowns one that was made. */
async function orNothing<T>(read: () => Promise<T>): Promise<T | undefined> {
  try {
    return await read();
  } catch (error) {
    if (isFailure(error)) return undefined;
    throw error;
  }
}

export const wordingOf = (cli: Cli, factId: number): Promise<string | undefined> =>
  orNothing(async () => readFact((await cli.engine()).facts().store, factId)?.content);

/** For people: the notes that would go on telling the agent what a fact has stopped saying. */
export async function echoLines(
  cli: Cli,
  edit: { factId: number; before: string; after: string },
): Promise<string[]> {
  const store = (await cli.engine()).selectedStore();
  const echoes = (await orNothing(() => cli.call('notes.echoes', { store, ...edit }))) ?? [];
  return echoes.flatMap(({ profile, note }) => [
    `A note still says what it used to. Reword it with \`palimpsest --profile ${profile} notes edit TEXT NEW-TEXT\`:`,
    noteLine(note, false),
  ]);
}
