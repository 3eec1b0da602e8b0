// The files of the hermes-dreaming plugin, which we only read.

import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { Failure, isFailure } from '../../../shared/failure.ts';
import { decode } from '../../platform/decode.ts';
import type { Trust } from '../chats/speakers.ts';
import { expandTilde, isFile, namesIn } from '../files.ts';

const PINS = ['📌', '[pinned]'];

/** Undefined if there is no such file. Its text is never quoted, as it may be a memory's. */
export function readDreamFile<Schema extends z.ZodType>(
  path: string,
  schema: Schema,
): z.output<Schema> | undefined {
  const damaged = (why: string): Failure =>
    new Failure('damaged', `The dreaming plugin's ${path} ${why}, so it is left out.`);
  if (!existsSync(path)) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(decode(readFileSync(path)).text);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw damaged(code ? `cannot be read (${code})` : 'is not valid JSON');
  }
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [key] = result.error.issues[0]?.path ?? [];
  const isNamed = schema instanceof z.ZodObject && key !== undefined;
  throw damaged(
    isNamed ? `has a "${String(key)}" of a form that we do not know` : 'is not of a form that we know',
  );
}

/** Gives `fallback` for a damaged file, and adds why to `problems`. */
export function orElse<T>(read: () => T | undefined, fallback: T, problems: string[]): T {
  try {
    return read() ?? fallback;
  } catch (error) {
    if (!isFailure(error)) throw error;
    problems.push(error.message);
    return fallback;
  }
}

const names = z
  .array(z.union([z.string(), z.number()]).transform(String))
  .nullish()
  .transform((list) => list ?? []);

const settingsFile = z.object({
  trusted_chat_ids: names,
  untrusted_sources: names,
  pinned_markers: names,
  excluded_threads: z.record(z.string(), names).nullish(),
  state: z.record(z.string(), z.unknown()).nullish(),
  fact_store_path: z.string().nullish(),
});

export interface DreamSettings {
  trust: Trust;
  pins: string[];
  paths: Record<'settings' | 'report' | 'proposals' | 'rejected', string>;
  /** The store whose ids its files give, if that is not the agent's own. */
  otherStore: string | null;
  problems: string[];
}

/** `dreaming.json`. Whom it trusts and what it pins hold for our own proposals too, with or without the plugin. */
export function readDreamSettings(home: string): DreamSettings {
  const problems: string[] = [];
  const settings = join(home, 'dreaming.json');
  const read = orElse(() => readDreamFile(settings, settingsFile), settingsFile.parse({}), problems);
  const inHome = (path: string): string =>
    resolve(home, expandTilde(path.replace(/^\$\{?HERMES_HOME\}?/, () => home)));
  const pathOf = (key: string, usual: string): string => {
    const moved = read.state?.[key];
    return inHome(typeof moved === 'string' && moved ? moved : join('cache', usual));
  };
  return {
    trust: {
      chats: read.trusted_chat_ids,
      exceptThreads: read.excluded_threads ?? {},
      exceptSources: read.untrusted_sources,
    },
    pins: [...PINS, ...read.pinned_markers.filter(Boolean)],
    paths: {
      settings,
      report: pathOf('report', 'dream.json'),
      proposals: pathOf('proposals', 'dream-proposals.json'),
      rejected: pathOf('rejected', 'dream-rejected.json'),
    },
    otherStore: read.fact_store_path ? inHome(read.fact_store_path) : null,
    problems,
  };
}

/**
 * Its dream-reject.py, as a plugin or, in early releases, as a skill. PyPI's hermes-dreaming is another program, which
 * installs under the same name and has no such script.
 */
export function findRejectScript(home: string): string | undefined {
  const inside = (folder: string, ...rest: string[]): string[] =>
    namesIn(join(home, folder)).map((name) => join(home, folder, name, ...rest));
  return [
    ...inside('plugins', 'skills', 'dreaming'),
    join(home, 'skills', 'dreaming'),
    ...inside('skills', 'dreaming'),
  ]
    .map((skill) => join(skill, 'scripts', 'dream-reject.py'))
    .find(isFile);
}
