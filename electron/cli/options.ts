import { InvalidArgumentError, Option } from 'commander';
import { dayFault } from '../../shared/days.ts';
import { Failure, isGuess } from '../../shared/failure.ts';

export const allOption = (): Option =>
  new Option('--all', 'with --json: notes, skills and LanceDB rows too, as people are shown');

export const anywayOption = (): Option =>
  new Option('--anyway', 'overrule a refusal that rests on a guess, such as a list of words or an id');

/** Runs a command's write under its `--anyway`. A refusal that the flag would lift names it. */
export async function orAnyway<T>({ anyway }: { anyway?: boolean }, write: () => Promise<T>): Promise<T> {
  const { overruling } = await import('../safety/overrule.ts');
  try {
    return await overruling(anyway, write);
  } catch (error) {
    if (!isGuess(error)) throw error;
    const message = `${error.message} This is a guess: if it is wrong, add --anyway.`;
    throw new Failure(error.code, message, error.details);
  }
}

export function toDay(text: string): string {
  const fault = dayFault(text);
  if (fault) throw new InvalidArgumentError(fault);
  return text;
}

export const reveal = (): Option => new Option('--reveal', 'show secrets instead of masking them');
