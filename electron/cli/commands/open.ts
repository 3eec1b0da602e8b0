import { existsSync } from 'node:fs';
import { Failure, isFailure } from '../../../shared/failure.ts';
import type { Register } from '../context.ts';
import { serve } from './serve.ts';

export const registerOpen: Register = (program, cli) => {
  program
    .argument('[file]', 'with no command: the store to show in the window')
    .helpCommand(true)
    .action(async (file: string | undefined) => {
      if (file !== undefined && !/[./\\]/.test(file)) program.error(`error: unknown command '${file}'`);
      if (file && !existsSync(file)) throw new Failure('missing', `There is no file at ${file}.`);
      const options = { ...cli.options, db: file ?? cli.options.db };
      const { runDesktop } = await import('../desktop.ts');
      try {
        await runDesktop(options, (message) => cli.warn(message));
      } catch (error) {
        if (!isFailure(error, 'unsupported')) throw error;
        cli.warn(`${error.message} Serving the app to a browser instead.`);
        await serve(options);
      }
    });
};
