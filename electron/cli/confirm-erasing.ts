import { createInterface } from 'node:readline/promises';
import { Failure } from '../../shared/failure.ts';
import { type Cli, printable } from './context.ts';

/** Shows what would go. Only a person at a terminal can then agree. */
export async function confirmErasing(cli: Cli, preview: string[], word: 'forget' | 'erase'): Promise<void> {
  if (!cli.json) process.stderr.write(`${printable(preview.join('\n'))}\n`);
  if (cli.json || !process.stdin.isTTY || !process.stderr.isTTY) {
    const action = word === 'forget' ? 'Forgetting' : 'Erasing';
    throw new Failure('unconfirmed', `${action} cannot be undone, so it needs --yes. Nothing was erased.`);
  }
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const typed = await terminal.question(`Type "${word}" to go ahead: `).finally(() => terminal.close());
  if (typed.trim().toLowerCase() !== word) throw new Failure('cancelled', 'Nothing was erased.');
}
