import { Failure } from '../../shared/failure.ts';

export interface Launch {
  file: string;
  args: string[];
  windowsVerbatimArguments: boolean;
}

/** What cmd.exe acts on even between quotes. A script that passes on `%*` reads it twice, so no escape holds. */
const UNQUOTABLE = /["%!\r\n]/;

/** How to start a program so that each argument stays text. Windows runs a .cmd script only through cmd.exe. */
export function launchOf(program: string, args: string[]): Launch {
  if (!/\.(cmd|bat)$/i.test(program)) return { file: program, args, windowsVerbatimArguments: false };
  const words = [program, ...args];
  if (words.some((word) => UNQUOTABLE.test(word))) {
    throw new Failure(
      'unsupported',
      `${program} is a script, and cannot safely be given a quote, %, ! or a line break. Choose hermes.exe in Set-up.`,
    );
  }
  const line = words.map((word) => `"${word.replace(/\\+$/, '$&$&')}"`).join(' ');
  const file = process.env.ComSpec ?? 'cmd.exe';
  return { file, args: ['/d', '/s', '/c', `"${line}"`], windowsVerbatimArguments: true };
}
