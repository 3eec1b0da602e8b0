import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { EngineOptions } from '../engine/engine.ts';

const text = { type: 'string' } as const;
const OPTIONS = { home: text, profile: text, db: text, chat: text, thread: text };

/**
 * The command's global options, or a store named bare, as a file manager does. Chromium's own
 * switches are among the arguments, so unknown ones are passed over.
 */
export function parseArguments(argv: string[], firstIsTheApp: boolean): EngineOptions {
  const { values, positionals } = parseArgs({ args: argv.slice(1), options: OPTIONS, strict: false });
  const value = (name: keyof typeof OPTIONS): string | undefined => {
    const given = values[name];
    return typeof given === 'string' ? given : undefined;
  };
  const home = value('home');
  const db = value('db') ?? positionals[firstIsTheApp ? 1 : 0];
  return {
    // Absolute, since a second launch hands them to the first, which runs in another folder.
    home: home && absolute(home),
    db: db && absolute(db),
    profile: value('profile'),
    chat: value('chat'),
    thread: value('thread'),
  };
}

const absolute = (path: string): string => (path.startsWith('~') ? path : resolve(path));
